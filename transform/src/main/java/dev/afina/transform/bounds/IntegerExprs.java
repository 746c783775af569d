package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Builds integer expressions as a person would write them: {@code n + 1 - 1} is {@code n}. */
public final class IntegerExprs {
  private IntegerExprs() {}

  public static Expr number(long value) {
    return new IntegerLiteral(value, Math.abs(value) <= Integer.MAX_VALUE ? Type.INT : Type.LONG);
  }

  public static Expr plus(Expr base, long constant) {
    if (base instanceof IntegerLiteral literal) {
      return number(literal.value() + constant);
    }
    if (base instanceof Binary(Operator operator, Expr left, IntegerLiteral right, Type type)
        && (operator == Operator.ADD || operator == Operator.SUBTRACT)
        && left.type().sameValuesAs(type)) {
      return plus(left, constant + (operator == Operator.ADD ? right.value() : -right.value()));
    }
    Operator operator = constant < 0 ? Operator.SUBTRACT : Operator.ADD;
    return constant == 0 ? base : combine(operator, base, number(Math.abs(constant)));
  }

  public static Expr plus(Expr left, Expr right) {
    if (right instanceof IntegerLiteral literal) {
      return plus(left, literal.value());
    }
    return left instanceof IntegerLiteral literal
        ? plus(right, literal.value())
        : combine(Operator.ADD, left, right);
  }

  public static Expr minus(Expr left, Expr right) {
    if (right instanceof IntegerLiteral literal) {
      return plus(left, -literal.value());
    }
    return left.equals(number(0)) ? negated(right) : combine(Operator.SUBTRACT, left, right);
  }

  /** {@code base + amount}, or {@code base - amount} if {@code direction} is negative. */
  public static Expr moved(Expr base, int direction, Expr amount) {
    return direction < 0 ? minus(base, amount) : plus(base, amount);
  }

  public static Expr negated(Expr value) {
    return switch (value) {
      case IntegerLiteral literal -> number(-literal.value());
      case Unary unary when unary.operator() == Prefix.NEGATE -> unary.operand();
      default -> new Unary(Prefix.NEGATE, value, value.type());
    };
  }

  public static Expr times(long factor, Expr value) {
    if (factor == 0 || value instanceof IntegerLiteral) {
      return number(factor * LinearExpr.of(value).constant());
    }
    return factor == 1 ? value : combine(Operator.MULTIPLY, number(factor), value);
  }

  public static Expr remainder(Expr dividend, Expr divisor) {
    if (divisor.equals(number(1))) {
      return number(0);
    }
    OptionalLong known = LinearExpr.constant(dividend);
    return known.isPresent() && divisor instanceof IntegerLiteral literal
        ? number(known.getAsLong() % literal.value())
        : combine(Operator.REMAINDER, dividend, divisor);
  }

  /** The greatest of {@code values}, or the least if {@code direction} is negative. */
  public static Expr extremum(int direction, List<Expr> values) {
    Operator operator = direction < 0 ? Operator.MIN : Operator.MAX;
    List<Expr> candidates = new ArrayList<>();
    for (Expr value : values.stream().flatMap(whole -> parts(operator, whole)).toList()) {
      if (candidates.stream().noneMatch(other -> reaches(other, direction, value))) {
        candidates.removeIf(other -> reaches(value, direction, other));
        candidates.add(value);
      }
    }
    return candidates.stream().reduce((a, b) -> combine(operator, a, b)).orElseThrow();
  }

  private static Stream<Expr> parts(Operator operator, Expr value) {
    boolean splits =
        value instanceof Binary binary
            && binary.operator() == operator
            && value.operands().stream().allMatch(part -> part.type().sameValuesAs(value.type()));
    return splits
        ? value.operands().stream().flatMap(part -> parts(operator, part))
        : Stream.of(value);
  }

  private static boolean reaches(Expr value, int direction, Expr other) {
    if (direction > 0 && value.type().isUnsigned() && other.equals(number(0))) {
      return true;
    }
    // An unsigned n - 1 may be above n.
    boolean mayWrap =
        Stream.of(value, other)
            .anyMatch(side -> side.type().isUnsigned() && LinearExpr.of(side).constant() < 0);
    return LinearExpr.difference(value, other).stream()
        .anyMatch(lead -> lead == 0 || (!mayWrap && lead * direction > 0));
  }

  /** {@code value} as a {@code type}, with a cast only where the language would not do the same. */
  public static Expr as(Type type, Expr value) {
    Type own = value.type();
    boolean fits =
        value instanceof IntegerLiteral literal
            ? holds(type, literal.value())
            : own.sameValuesAs(type)
                || (own.isInteger() && own.bits() < type.bits() && own.kind() == type.kind());
    return fits ? value : exactly(type, value);
  }

  /** {@code value} with the very type {@code type}, so that it can stand for a variable. */
  public static Expr exactly(Type type, Expr value) {
    if (value instanceof Cast cast
        && cast.operand().type().sameValuesAs(type)
        && cast.type().bits() >= type.bits()) {
      return cast.operand();
    }
    return value.type().sameValuesAs(type) ? value : new Cast(value, type);
  }

  /** {@code value} in 64 bits, where sums of 32-bit values cannot overflow. */
  public static Expr wide(Expr value) {
    return value instanceof IntegerLiteral || value.type().bits() >= Long.SIZE
        ? value
        : new Cast(value, Type.LONG);
  }

  public static boolean holds(Type type, long value) {
    long magnitude = type.bits() >= Long.SIZE ? Long.MAX_VALUE : (1L << (type.bits() - 1)) - 1;
    return value <= magnitude && value >= (type.isUnsigned() ? 0 : -magnitude);
  }

  /** The type in which C computes with operands of these types. */
  public static Type common(Type left, Type right) {
    Type wider =
        right.bits() > left.bits() || (right.bits() == left.bits() && right.isUnsigned())
            ? right
            : left;
    return wider.bits() < Integer.SIZE ? Type.INT : wider;
  }

  public static Expr combine(Operator operator, Expr left, Expr right) {
    return new Binary(operator, left, right, common(left.type(), right.type()));
  }

  public static Expr test(Operator operator, Expr left, Expr right) {
    return new Binary(operator, left, right, Type.BOOLEAN);
  }

  /** As {@link #combine}, but in the wider type of the two, without promotion to int. */
  public static Expr arithmetic(Operator operator, Expr left, Expr right) {
    return new Binary(
        operator,
        left,
        right,
        right.type().bits() > left.type().bits() ? right.type() : left.type());
  }

  public static Expr and(Expr left, Expr right) {
    return test(Operator.AND, left, right);
  }
}
