package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Interval analysis: the extremes of a bound, given the ranges of the counters in it. */
public final class CounterIntervals {
  private final Set<Variable> counters;
  private final Map<Variable, Expr> least = new HashMap<>();
  private final Map<Variable, Expr> greatest = new HashMap<>();

  public CounterIntervals(List<Variable> counters) {
    this.counters = Set.copyOf(counters);
  }

  /** Records that {@code counter} runs from one value to another; nothing if 0 is its direction. */
  public void limit(Variable counter, int direction, Expr first, Expr last) {
    if (direction != 0) {
      least.put(counter, direction > 0 ? first : last);
      greatest.put(counter, direction > 0 ? last : first);
    }
  }

  /**
   * The highest or the lowest value of {@code bound}. It is empty unless the bound is monotonic in
   * the counters or is a remainder.
   */
  public Optional<Expr> extreme(Expr bound, boolean highest) {
    if (!Uses.mentionsAny(bound, counters)) {
      return Optional.of(IntegerExprs.as(Type.LONG, bound));
    }
    return switch (bound.bare()) {
      case Access access ->
          Optional.ofNullable((highest ? greatest : least).get(access.variable()));
      case Cast(Expr operand, Type type)
          when operand.type().isInteger() && type.bits() >= operand.type().bits() ->
          extreme(operand, highest);
      case Unary unary when unary.operator() == Prefix.NEGATE ->
          extreme(unary.operand(), !highest).map(IntegerExprs::negated);
      case Binary binary when binary.is(Operator.REMAINDER) && isPositive(binary.right()) ->
          Optional.of(
              IntegerExprs.times(
                  highest ? 1 : -1,
                  IntegerExprs.number(LinearExpr.of(binary.right()).constant() - 1)));
      case Binary binary when isMonotonic(binary) ->
          extreme(binary.left(), highest)
              .flatMap(left ->
                  extreme(binary.right(), highest != binary.is(Operator.SUBTRACT))
                      .map(right -> combine(binary.operator(), left, right)));
      default -> Optional.empty();
    };
  }

  private static boolean isMonotonic(Binary binary) {
    return switch (binary.operator()) {
      case ADD, SUBTRACT, MIN, MAX -> true;
      case MULTIPLY -> isPositive(binary.left()) || isPositive(binary.right());
      case DIVIDE -> isPositive(binary.right());
      default -> false;
    };
  }

  private static boolean isPositive(Expr factor) {
    return LinearExpr.constant(factor).orElse(0) > 0;
  }

  private static Expr combine(Operator operator, Expr left, Expr right) {
    return switch (operator) {
      case ADD -> IntegerExprs.plus(left, right);
      case SUBTRACT -> IntegerExprs.minus(left, right);
      default -> IntegerExprs.combine(operator, left, right);
    };
  }
}
