package dev.afina.bytecode.lift;

import static dev.afina.bytecode.lift.Operators.RELATIONS;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/** Lifts the instructions that work on the operand stack alone. */
record ArithmeticLifter(BlockState block, Origin origin) {

  /** The results of {@code i2l} to {@code i2s}. */
  private static final String CONVERSIONS = "JFDIFDIJDIJFBCS";

  /** The values of {@code iconst_m1} to {@code dconst_1}. */
  private static final List<Number> CONSTANTS =
      List.of(-1, 0, 1, 2, 3, 4, 5, 0L, 1L, 0f, 1f, 2f, 0d, 1d);

  void execute(AbstractInsnNode step) {
    int opcode = step.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.DCONST_1) {
      block.push(Primitives.literal(CONSTANTS.get(opcode - Opcodes.ICONST_M1)));
    } else if (step instanceof IntInsnNode small && opcode != Opcodes.NEWARRAY) {
      block.push(Primitives.literal(small.operand));
    } else if (step instanceof LdcInsnNode constant && constant.cst instanceof Number number) {
      block.push(Primitives.literal(number));

    } else if (opcode >= Opcodes.DUP && opcode <= Opcodes.DUP2_X2) {
      duplicate(1 + (opcode - Opcodes.DUP) / 3, (opcode - Opcodes.DUP) % 3);
    } else if (opcode >= Opcodes.INEG && opcode <= Opcodes.DNEG) {
      Expr operand = block.popNumber(origin);
      block.push(new Expr.Unary(Expr.Prefix.NEGATE, operand, operand.type()));
    } else if (opcode >= Opcodes.IADD && opcode <= Opcodes.LXOR) {
      Expr right = block.popNumber(origin);
      block.push(binary(opcode, block.popNumber(origin), right));
    } else if (opcode >= Opcodes.I2L && opcode <= Opcodes.I2S) {
      String result = String.valueOf(CONVERSIONS.charAt(opcode - Opcodes.I2L));
      block.push(new Expr.Cast(block.popNumber(origin), Primitives.of(result).orElseThrow()));
    } else if (opcode >= Opcodes.LCMP && opcode <= Opcodes.DCMPG) {
      Expr right = block.popNumber(origin);
      int unordered = opcode == Opcodes.FCMPG || opcode == Opcodes.DCMPG ? 1 : -1;
      block.stack().add(new Value.Comparison(block.popNumber(origin), right, unordered));
    } else if (opcode != Opcodes.NOP) {
      throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
    }
  }

  private static Expr binary(int opcode, Expr left, Expr right) {
    if (opcode == Opcodes.IUSHR || opcode == Opcodes.LUSHR) {
      return new Expr.Call(Operators.UNSIGNED_SHIFT, List.of(left, right), left.type());
    }
    // Arithmetic has opcodes for four types, and shifts and bitwise operators for two.
    int onInts = opcode - (opcode - Opcodes.IADD) % (opcode <= Opcodes.DREM ? 4 : 2);
    Operator operator = Operators.keyOf(Operators.OPCODES, onInts).orElseThrow();
    return new Expr.Binary(operator, left, right, left.type());
  }

  /** Copies the top {@code words} to beneath the {@code skipped} ones below them. */
  private void duplicate(int words, int skipped) {
    List<Value> top = take(words);
    List<Value> below = take(skipped);
    Stream.of(top, below, top).forEach(block.stack()::addAll);
  }

  private List<Value> take(int words) {
    List<Value> taken = new ArrayList<>();
    for (int left = words; left > 0; left -= taken.get(0).isWide() ? 2 : 1) {
      taken.add(0, block.pop(origin));
    }
    return taken;
  }

  /** Pops a conditional jump's operands, and returns the condition under which it falls through. */
  Expr fallsThrough(int opcode) {
    if (opcode < Opcodes.IFEQ || opcode > Opcodes.IF_ICMPLE) {
      throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
    }
    int jumps = (opcode - Opcodes.IFEQ) % RELATIONS.size();
    Operator stays = RELATIONS.get(jumps ^ 1);
    if (opcode >= Opcodes.IF_ICMPEQ) {
      Expr right = block.popNumber(origin);
      return relation(stays, block.popNumber(origin), right);
    }
    Value top = block.pop(origin);
    if (top instanceof Value.Comparison sides) {
      // A comparison with NaN is false. One that must be true for NaN negates its opposite.
      boolean holdsOfNaN =
          sides.unordered() > 0
              ? stays == Operator.GREATER || stays == Operator.GREATER_EQUAL
              : stays == Operator.LESS || stays == Operator.LESS_EQUAL;
      return holdsOfNaN && sides.left().type().rounds()
          ? new Expr.Unary(
              Expr.Prefix.NOT,
              relation(RELATIONS.get(jumps), sides.left(), sides.right()),
              Type.BOOLEAN)
          : relation(stays, sides.left(), sides.right());
    }
    return relation(stays, ((Value.Numeric) top).expr(), Primitives.literal(0));
  }

  private static Expr relation(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, Type.BOOLEAN);
  }
}
