package dev.afina.bytecode.lift;

import dev.afina.bytecode.loops.MethodCode;
import dev.afina.bytecode.protocol.Message.FieldLoad;
import dev.afina.bytecode.protocol.Message.FieldLoad.Kind;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import java.util.Optional;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Lifts the instructions that read or write locals, array elements and fields. */
record MemoryLifter(
    Inputs inputs, MemberResolver members, MethodCode code, BlockState block, Origin origin) {
  /** Returns false if the instruction at {@code index} is not one of them. */
  boolean execute(int index) {
    AbstractInsnNode step = code.at(index);
    int opcode = step.getOpcode();
    if (step instanceof VarInsnNode access) {
      variable(opcode, access.var, code.nameOf(access.var, index));
    } else if (step instanceof IincInsnNode increment) {
      String name = code.nameOf(increment.var, index);
      variable(Opcodes.ILOAD, increment.var, name);
      block.push(
          new Expr.Binary(
              Operator.ADD, block.popNumber(origin), Primitives.literal(increment.incr), Type.INT));
      variable(Opcodes.ISTORE, increment.var, name);
    } else if (opcode == Opcodes.AALOAD) {
      Expr subscript = block.popNumber(origin);
      block.stack().add(array().at(subscript));
    } else if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
      block.push(element());
    } else if (opcode >= Opcodes.IASTORE
        && opcode <= Opcodes.SASTORE
        && opcode != Opcodes.AASTORE) {
      Expr value = block.popNumber(origin);
      block.assign(element(), value, origin);
    } else if (opcode == Opcodes.ARRAYLENGTH) {
      block.push(inputs.lengthOf(array()));
    } else if (opcode == Opcodes.GETFIELD || opcode == Opcodes.GETSTATIC) {
      block.stack().add(field((FieldInsnNode) step, Kind.READ));
    } else if (step instanceof FieldInsnNode use && Primitives.of(use.desc).isPresent()) {
      Expr value = block.popNumber(origin);
      Expr field = ((Value.Numeric) field(use, Kind.UPDATE)).expr();
      block.assign(
          (Expr.Access) (field instanceof Expr.Cast widened ? widened.operand() : field),
          value,
          origin);
    } else if (step instanceof TypeInsnNode cast
        && opcode == Opcodes.CHECKCAST
        && !cast.desc.startsWith("[")) {
      Value.Reference object = block.popInput(origin);
      inputs.guard(Kind.IS_INSTANCE, object, cast.desc);
      block.stack().add(object);
    } else if (opcode == Opcodes.POP || opcode == Opcodes.POP2) {
      drop(opcode == Opcodes.POP ? 1 : 2);
    } else {
      return false;
    }
    return true;
  }

  private void variable(int opcode, int slot, String name) {
    if (opcode <= Opcodes.ALOAD) {
      block
          .stack()
          .add(
              Optional.ofNullable(block.locals().get(slot))
                  .orElseThrow(() -> MissedReason.SWAPS_ARRAYS.at(origin, name)));
    } else if (opcode == Opcodes.ASTORE) {
      block.locals().put(slot, block.pinRow((Value.Reference) block.pop(origin), origin));
    } else {
      block.store(slot, name, block.popNumber(origin), origin);
    }
  }

  private Value.Reference array() {
    Value.Reference array = (Value.Reference) block.pop(origin);
    if (array.rank() == 0 || array.descriptor().endsWith(";")) {
      throw MissedReason.ARRAY_OF_OBJECTS.at(origin);
    }
    return array;
  }

  private Expr.Access element() {
    Expr subscript = block.popNumber(origin);
    Value.Reference array = array().at(subscript);
    return new Expr.Access(
        inputs.variable(array.slot(), array.name(), array.descriptor()), array.subscripts());
  }

  /** A value that nothing uses may still throw. */
  private void drop(int words) {
    for (int left = words; left > 0; ) {
      Value value = block.pop(origin);
      left -= value.isWide() ? 2 : 1;
      if (value instanceof Value.Numeric number) {
        block.emit(new Node.Observe(number.expr()));
      } else {
        var unused = block.pinRow((Value.Reference) value, origin);
      }
    }
  }

  private Value field(FieldInsnNode use, Kind kind) {
    MemberResolver.Found<FieldNode> field = members.field(use, origin);
    if ((field.member().access & Opcodes.ACC_VOLATILE) != 0) {
      throw MissedReason.VOLATILE_FIELD.at(origin, use.name);
    }
    if (kind == Kind.UPDATE && (field.member().access & Opcodes.ACC_FINAL) != 0) {
      throw MissedReason.UNKNOWN_INSTRUCTION.at(origin);
    }
    boolean isStatic = use.getOpcode() == Opcodes.GETSTATIC || use.getOpcode() == Opcodes.PUTSTATIC;
    int holder = isStatic ? FieldLoad.STATIC : block.popInput(origin).slot();
    return inputs.valueIn(
        inputs.loadField(kind, holder, field.owner().name, use.name), use.name, use.desc);
  }
}
