package dev.afina.frontend.cxx.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** The conversions between numbers, and signed forms of indices. */
final class Arithmetic {
  private static final Map<String, Operator> OPERATORS =
      Map.ofEntries(
          Map.entry("+", Operator.ADD),
          Map.entry("-", Operator.SUBTRACT),
          Map.entry("*", Operator.MULTIPLY),
          Map.entry("/", Operator.DIVIDE),
          Map.entry("%", Operator.REMAINDER),
          Map.entry("<", Operator.LESS),
          Map.entry("<=", Operator.LESS_EQUAL),
          Map.entry(">", Operator.GREATER),
          Map.entry(">=", Operator.GREATER_EQUAL),
          Map.entry("==", Operator.EQUAL),
          Map.entry("!=", Operator.NOT_EQUAL),
          Map.entry("&&", Operator.AND),
          Map.entry("||", Operator.OR),
          Map.entry("&", Operator.BIT_AND),
          Map.entry("|", Operator.BIT_OR),
          Map.entry("^", Operator.BIT_XOR),
          Map.entry("<<", Operator.SHIFT_LEFT),
          Map.entry(">>", Operator.SHIFT_RIGHT));

  static final Expr ZERO = IntegerExprs.number(0);
  static final Expr ONE = IntegerExprs.number(1);

  private Arithmetic() {}

  static Optional<Operator> operator(String symbol) {
    return Optional.ofNullable(OPERATORS.get(symbol));
  }

  static boolean compares(Operator operator) {
    return operator.compareTo(Operator.LESS) >= 0 && operator.compareTo(Operator.NOT_EQUAL) <= 0;
  }

  static boolean isSize(Type type) {
    return type.isUnsigned() && type.bits() == Long.SIZE;
  }

  static Expr converted(Expr value, Type type) {
    boolean isTruth = value.type().kind() == Type.Kind.BOOLEAN;
    if (type.kind() == Type.Kind.BOOLEAN) {
      return isTruth
          ? value
          : value instanceof IntegerLiteral literal
              ? new BooleanLiteral(literal.value() != 0)
              : IntegerExprs.test(Operator.NOT_EQUAL, value, ZERO);
    }
    if (value.type().sameValuesAs(type)) {
      return value;
    }
    if (value instanceof IntegerLiteral literal
        && type.isInteger()
        && type.bits() >= Integer.SIZE
        && literal.value() >= 0
        && IntegerExprs.holds(type, literal.value())) {
      return new IntegerLiteral(literal.value(), type);
    }
    return new Cast(value, type);
  }

  /** The type in which two numbers are combined. */
  static Type common(Type left, Type right) {
    if (left.rounds() || right.rounds()) {
      return Stream.of(left, right)
          .filter(Type::rounds)
          .max(Comparator.comparing(Type::kind).thenComparingInt(Type::bits))
          .orElseThrow();
    }
    return IntegerExprs.common(promoted(left), promoted(right));
  }

  static Type promoted(Type type) {
    return type.kind() == Type.Kind.BOOLEAN || type.bits() < Integer.SIZE ? Type.INT : type;
  }

  /**
   * An index or a bound without {@code size_t}, which the passes would have to treat as wrapping.
   * Sums and products agree in both types, unless they pass 2^63, as no address does.
   */
  static Expr signed(Expr index) {
    return switch (index) {
      case IntegerLiteral literal -> IntegerExprs.number(literal.value());
      case Cast(Expr operand, Type type)
          when type.isInteger() && type.bits() == Long.SIZE && operand.type().isInteger() ->
          signed(operand);
      case Expr _ when !isSize(index.type()) -> index;
      case Binary sum when sum.is(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY) ->
          inLong(sum.operator(), signed(sum.left()), signed(sum.right()));
      default -> new Cast(index, Type.LONG);
    };
  }

  /** Of two signed indices. */
  static Expr inLong(Operator operator, Expr left, Expr right) {
    if (left instanceof IntegerLiteral && right instanceof IntegerLiteral) {
      OptionalLong known = LinearExpr.constant(new Binary(operator, left, right, Type.LONG));
      if (known.isPresent()) {
        return IntegerExprs.number(known.getAsLong());
      }
    }
    if (operator != Operator.MULTIPLY && right.equals(ZERO)) {
      return left;
    }
    if (operator == Operator.ADD && left.equals(ZERO)) {
      return right;
    }
    boolean isWide = left.type().bits() == Long.SIZE || right.type().bits() == Long.SIZE;
    boolean widensRight = !isWide && left instanceof IntegerLiteral;
    return new Binary(
        operator,
        isWide || widensRight ? left : new Cast(left, Type.LONG),
        widensRight ? new Cast(right, Type.LONG) : right,
        Type.LONG);
  }
}
