package dev.afina.bytecode.lower;

import static dev.afina.bytecode.lift.Operators.OPCODES;
import static dev.afina.bytecode.lift.Operators.RELATIONS;
import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Operators;
import dev.afina.bytecode.lift.Primitives;
import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Writes expressions. The scheduler leaves conversions implicit, so they are added here. */
record ExprWriter(MethodVisitor out, LocalSlots scope) {
  private static final String STACK_TYPES = "IJFD";

  static org.objectweb.asm.Type onJvm(Type type) {
    return org.objectweb.asm.Type.getType(Primitives.descriptorOf(type));
  }

  /** The index of {@code type} in {@link #STACK_TYPES}. */
  private static int onStack(Type type) {
    return Math.max(0, STACK_TYPES.indexOf(Primitives.descriptorOf(type)));
  }

  /** The type in which an operation on both is done. */
  static Type common(Type left, Type right) {
    Type wider = onStack(left) >= onStack(right) ? left : right;
    return onStack(wider) == 0 ? Type.INT : wider;
  }

  void write(Expr expr, Type wanted) {
    write(expr.bare());
    convert(expr.type(), wanted);
  }

  private void convert(Type from, Type to) {
    int source = onStack(from);
    int target = onStack(to);
    if (source != target) {
      out.visitInsn(Opcodes.I2L + 3 * source + (target > source ? target - 1 : target));
    }
    int narrowing = "BCS".indexOf(Primitives.descriptorOf(to));
    if (narrowing >= 0 && !from.sameValuesAs(to)) {
      out.visitInsn(Opcodes.I2B + narrowing);
    }
  }

  private void write(Expr expr) {
    Type type = expr.type();
    if (expr instanceof Expr.Access access) {
      load(access);
    } else if (expr instanceof Expr.Conditional choice) {
      choose(choice.condition(), choice.whenTrue(), choice.whenFalse(), type);
    } else if (expr instanceof Expr.BooleanLiteral truth) {
      out.visitInsn(truth.value() ? Opcodes.ICONST_1 : Opcodes.ICONST_0);
    } else if (type.kind() == Type.Kind.BOOLEAN) {
      choose(expr, new Expr.BooleanLiteral(true), new Expr.BooleanLiteral(false), type);
    } else if (expr instanceof Expr.IntegerLiteral literal) {
      out.visitLdcInsn(
          type.bits() == Long.SIZE ? (Object) literal.value() : (Object) (int) literal.value());
    } else if (expr instanceof Expr.Literal literal) {
      double value = Double.parseDouble(literal.text());
      out.visitLdcInsn(type.bits() == Long.SIZE ? (Object) value : (Object) (float) value);
    } else if (expr instanceof Expr.Cast cast) {
      write(cast.operand(), type);
    } else if (expr instanceof Expr.Unary unary && unary.operator() == Expr.Prefix.NEGATE) {
      write(unary.operand(), type);
      out.visitInsn(onJvm(type).getOpcode(Opcodes.INEG));
    } else if (expr instanceof Expr.Binary binary) {
      write(binary.left(), common(type, type));
      apply(binary.operator(), binary.right(), common(type, type));
      convert(common(type, type), type);
    } else if (expr instanceof Expr.Call call && call.function().equals(Operators.REQUIRE)) {
      require(call.arguments().get(0));
    } else {
      call((Expr.Call) expr);
    }
  }

  /** The left operand is already on the stack. */
  private void apply(Operator operator, Expr right, Type type) {
    write(
        right,
        operator == Operator.SHIFT_LEFT || operator == Operator.SHIFT_RIGHT ? Type.INT : type);
    if (operator == Operator.MIN || operator == Operator.MAX) {
      String number = Primitives.descriptorOf(type);
      out.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          "java/lang/Math",
          operator == Operator.MIN ? "min" : "max",
          "(" + number + number + ")" + number,
          false);
    } else {
      out.visitInsn(onJvm(type).getOpcode(requireNonNull(OPCODES.get(operator))));
    }
  }

  private void require(Expr condition) {
    Label holds = new Label();
    jump(condition, true, holds);
    // Any exception will do, since the original then runs the chunk.
    out.visitInsn(Opcodes.ACONST_NULL);
    out.visitInsn(Opcodes.ATHROW);
    out.visitLabel(holds);
    out.visitInsn(Opcodes.ICONST_0);
  }

  private void call(Expr.Call call) {
    call.arguments().forEach(argument -> write(argument, argument.type()));
    String function = call.function();
    if (function.equals(Operators.UNSIGNED_SHIFT)) {
      out.visitInsn(onJvm(call.type()).getOpcode(Opcodes.IUSHR));
    } else if (!function.equals(Operators.PINNED)) {
      int dot = function.indexOf('.');
      int parenthesis = function.indexOf('(');
      out.visitMethodInsn(
          Opcodes.INVOKESTATIC,
          function.substring(0, dot),
          function.substring(dot + 1, parenthesis),
          function.substring(parenthesis),
          false);
    }
  }

  void loadWhole(Variable variable) {
    out.visitVarInsn(scope.typeOf(variable).getOpcode(Opcodes.ILOAD), scope.slotOf(variable));
  }

  void storeWhole(Variable variable) {
    out.visitVarInsn(scope.typeOf(variable).getOpcode(Opcodes.ISTORE), scope.slotOf(variable));
  }

  /** Leaves the last array and the last subscript on the stack. */
  void address(Expr.Access element) {
    loadWhole(element.variable());
    for (int level = 0; level < element.subscripts().size(); level++) {
      if (level > 0) {
        out.visitInsn(Opcodes.AALOAD);
      }
      write(element.subscripts().get(level), Type.INT);
    }
  }

  private void load(Expr.Access access) {
    address(access);
    if (access.subscripts().isEmpty()) {
      return;
    }
    if (scope.isLength(access.variable())) {
      out.visitInsn(Opcodes.AALOAD);
      out.visitInsn(Opcodes.ARRAYLENGTH);
    } else {
      out.visitInsn(onJvm(access.type()).getOpcode(Opcodes.IALOAD));
    }
  }

  private void choose(Expr condition, Expr whenTrue, Expr whenFalse, Type type) {
    Label otherwise = new Label();
    Label end = new Label();
    jump(condition, false, otherwise);
    write(whenTrue, type);
    out.visitJumpInsn(Opcodes.GOTO, end);
    out.visitLabel(otherwise);
    write(whenFalse, type);
    out.visitLabel(end);
  }

  /** Jumps to {@code target} if the condition has this {@code outcome}. */
  void jump(Expr spelled, boolean outcome, Label target) {
    Expr condition = spelled.bare();
    if (condition instanceof Expr.Unary not && not.operator() == Expr.Prefix.NOT) {
      jump(not.operand(), !outcome, target);
    } else if (condition instanceof Expr.Call call && call.function().equals(Operators.PINNED)) {
      jump(call.arguments().get(0), outcome, target);
    } else if (condition instanceof Expr.Binary binary && RELATIONS.contains(binary.operator())) {
      compare(binary, outcome, target);
    } else if (condition instanceof Expr.Binary binary
        && (binary.operator() == Operator.AND || binary.operator() == Operator.OR)) {
      boolean decisive = binary.operator() == Operator.OR;
      Label past = new Label();
      jump(binary.left(), decisive, decisive == outcome ? target : past);
      jump(binary.right(), outcome, target);
      out.visitLabel(past);
    } else {
      write(condition, Type.INT);
      out.visitJumpInsn(outcome ? Opcodes.IFNE : Opcodes.IFEQ, target);
    }
  }

  private void compare(Expr.Binary relation, boolean outcome, Label target) {
    Type type = common(relation.left().type(), relation.right().type());
    write(relation.left(), type);
    write(relation.right(), type);
    int test = RELATIONS.indexOf(relation.operator()) ^ (outcome ? 0 : 1);
    if (onStack(type) == 0) {
      out.visitJumpInsn(Opcodes.IF_ICMPEQ + test, target);
      return;
    }
    // NaN must make the relation false.
    int greater =
        relation.operator() == Operator.LESS || relation.operator() == Operator.LESS_EQUAL ? 1 : 0;
    out.visitInsn(
        type.rounds()
            ? (type.bits() == Long.SIZE ? Opcodes.DCMPL : Opcodes.FCMPL) + greater
            : Opcodes.LCMP);
    out.visitJumpInsn(Opcodes.IFEQ + test, target);
  }
}
