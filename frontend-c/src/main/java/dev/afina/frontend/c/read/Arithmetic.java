package dev.afina.frontend.c.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.Optional;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;

/** C's operators, and the types of their results. */
final class Arithmetic {
  private Arithmetic() {}

  /** The operator of a binary expression or of a compound assignment. */
  static Optional<Operator> operatorOf(IASTBinaryExpression node) {
    return Optional.ofNullable(
        switch (node.getOperator()) {
          case IASTBinaryExpression.op_plus, IASTBinaryExpression.op_plusAssign -> Operator.ADD;
          case IASTBinaryExpression.op_minus, IASTBinaryExpression.op_minusAssign ->
              Operator.SUBTRACT;
          case IASTBinaryExpression.op_multiply, IASTBinaryExpression.op_multiplyAssign ->
              Operator.MULTIPLY;
          case IASTBinaryExpression.op_divide, IASTBinaryExpression.op_divideAssign ->
              Operator.DIVIDE;
          case IASTBinaryExpression.op_modulo, IASTBinaryExpression.op_moduloAssign ->
              Operator.REMAINDER;
          case IASTBinaryExpression.op_binaryAnd, IASTBinaryExpression.op_binaryAndAssign ->
              Operator.BIT_AND;
          case IASTBinaryExpression.op_binaryOr, IASTBinaryExpression.op_binaryOrAssign ->
              Operator.BIT_OR;
          case IASTBinaryExpression.op_binaryXor, IASTBinaryExpression.op_binaryXorAssign ->
              Operator.BIT_XOR;
          case IASTBinaryExpression.op_shiftLeft, IASTBinaryExpression.op_shiftLeftAssign ->
              Operator.SHIFT_LEFT;
          case IASTBinaryExpression.op_shiftRight, IASTBinaryExpression.op_shiftRightAssign ->
              Operator.SHIFT_RIGHT;
          case IASTBinaryExpression.op_lessThan -> Operator.LESS;
          case IASTBinaryExpression.op_lessEqual -> Operator.LESS_EQUAL;
          case IASTBinaryExpression.op_greaterThan -> Operator.GREATER;
          case IASTBinaryExpression.op_greaterEqual -> Operator.GREATER_EQUAL;
          case IASTBinaryExpression.op_equals -> Operator.EQUAL;
          case IASTBinaryExpression.op_notequals -> Operator.NOT_EQUAL;
          case IASTBinaryExpression.op_logicalAnd -> Operator.AND;
          case IASTBinaryExpression.op_logicalOr -> Operator.OR;
          default -> null;
        });
  }

  static Expr.Binary binary(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, resultOf(operator, left.type(), right.type()));
  }

  static Type resultOf(Operator operator, Type left, Type right) {
    return switch (operator) {
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL, AND, OR -> Type.BOOLEAN;
      case SHIFT_LEFT, SHIFT_RIGHT -> promoted(left);
      default -> common(left, right);
    };
  }

  /** {@code condition ? whenTrue : whenFalse}, as a minimum or maximum of integers if it is one. */
  static Expr choice(Expr condition, Expr whenTrue, Expr whenFalse) {
    Type type = common(whenTrue.type(), whenFalse.type());
    if (type.isInteger()
        && condition.bare() instanceof Expr.Binary(Operator test, Expr left, Expr right, _)) {
      boolean isLess = test == Operator.LESS || test == Operator.LESS_EQUAL;
      boolean isGreater = test == Operator.GREATER || test == Operator.GREATER_EQUAL;
      boolean inOrder = left.equals(whenTrue) && right.equals(whenFalse);
      boolean swapped = left.equals(whenFalse) && right.equals(whenTrue);
      if ((isLess || isGreater) && (inOrder || swapped)) {
        return binary(isLess == inOrder ? Operator.MIN : Operator.MAX, left, right);
      }
    }
    return new Expr.Conditional(condition, whenTrue, whenFalse, type);
  }

  /** {@code value}, converted as by an assignment to a variable of {@code type}. */
  static Expr converted(Expr value, Type type) {
    if (value instanceof Expr.IntegerLiteral(long number, _)
        && number >= 0
        && type.isInteger()
        && type.bits() == Long.SIZE) {
      return new Expr.IntegerLiteral(number, type);
    }
    // A comparison is already an int, and a cast would hide it from the polyhedral model.
    boolean staysBoolean =
        value.type().kind() == Type.Kind.BOOLEAN
            && (type.kind() == Type.Kind.BOOLEAN || type.sameValuesAs(Type.INT));
    return staysBoolean || value.type().sameValuesAs(type) ? value : new Expr.Cast(value, type);
  }

  /** Minus {@code amount}, in a signed type. */
  static Expr opposite(Expr amount) {
    if (amount instanceof Expr.IntegerLiteral(long value, Type type)) {
      return new Expr.IntegerLiteral(-value, type.isUnsigned() ? Type.LONG : type);
    }
    Expr signed = promoted(amount.type()).isUnsigned() ? new Expr.Cast(amount, Type.LONG) : amount;
    return new Expr.Unary(Expr.Prefix.NEGATE, signed, promoted(signed.type()));
  }

  /** The integer promotions. */
  static Type promoted(Type type) {
    return type.kind() == Type.Kind.BOOLEAN || type.bits() < Integer.SIZE ? Type.INT : type;
  }

  /** The usual arithmetic conversions. The result is the type of the operand that dominates. */
  static Type common(Type leftType, Type rightType) {
    Type left = promoted(leftType);
    Type right = promoted(rightType);
    Type wider = rank(right) > rank(left) ? right : left;
    boolean isComplex = left.kind() == Type.Kind.COMPLEX || right.kind() == Type.Kind.COMPLEX;
    return isComplex && wider.kind() == Type.Kind.REAL
        ? new Type(Type.Kind.COMPLEX, 2 * wider.bits(), "")
        : wider;
  }

  /** Whether every value of the integer type {@code narrow} is one of {@code wide}. */
  static boolean fitsIn(Type narrow, Type wide) {
    return narrow.kind() == wide.kind()
        ? narrow.bits() <= wide.bits()
        : narrow.isUnsigned() && narrow.bits() < wide.bits();
  }

  /** Orders by width, all reals above all integers; unsigned and complex types win ties. */
  private static int rank(Type type) {
    int aboveIntegers = 1000;
    return switch (type.kind()) {
      case SIGNED, BOOLEAN -> type.bits();
      case UNSIGNED -> type.bits() + 1;
      case REAL -> aboveIntegers + type.bits();
      case COMPLEX -> aboveIntegers + type.bits() / 2 + 1;
    };
  }
}
