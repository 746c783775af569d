package dev.afina.transform.program;

import dev.afina.ir.Expr;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The subscripts from {@code low} through {@code high}. An end that is not known is absent. */
record Interval(Optional<LinearExpr> low, Optional<LinearExpr> high) {

  static final Interval ANY = new Interval(Optional.empty(), Optional.empty());

  /** An end is known if it cannot wrap around, and all that it reads {@code isStable}. */
  static Interval between(Expr low, Expr high, Predicate<Expr> isStable) {
    Function<Expr, Optional<LinearExpr>> end =
        value ->
            Optional.of(value)
                .filter(isStable)
                .filter(_ -> value.walk().allMatch(part -> part.type().kind() == Type.Kind.SIGNED))
                .map(LinearExpr::of);
    return new Interval(end.apply(low), end.apply(high));
  }

  /** One that holds all values of the counter of {@code loop}. */
  static Interval of(Loop loop, Predicate<Expr> isStable) {
    LoopRange range = new LoopRange(loop);
    if (!range.isCounted() || range.direction() == 0) {
      return ANY;
    }
    Expr last = IntegerExprs.plus(range.to(), range.isStrict() ? -range.direction() : 0);
    return range.direction() > 0
        ? between(range.from(), last, isStable)
        : between(last, range.from(), isStable);
  }

  /** {@code one - other}, if that is a number. */
  static OptionalLong distance(Optional<LinearExpr> one, Optional<LinearExpr> other) {
    return one.isPresent() && other.isPresent()
        ? one.get().minus(other.get()).value()
        : OptionalLong.empty();
  }

  boolean isKnown() {
    return low.isPresent() && high.isPresent();
  }

  boolean isDisjointFrom(Interval other, LargeSizes sizes) {
    return sizes.compare(other.low, high).orElse(0) > 0
        || sizes.compare(low, other.high).orElse(0) > 0;
  }

  boolean contains(Interval other) {
    return distance(other.low, low).orElse(-1) >= 0 && distance(high, other.high).orElse(-1) >= 0;
  }

  boolean mentions(Variable counter) {
    return Stream.concat(low.stream(), high.stream())
        .anyMatch(end -> !end.coefficient(counter).equals(OptionalLong.of(0)));
  }

  /** 1 or -1 if it is one subscript that moves with {@code counter} by that much, and else 0. */
  long slope(Variable counter) {
    long slope = low.map(end -> end.coefficient(counter).orElse(0)).orElse(0L);
    return low.equals(high) && Math.abs(slope) == 1 ? slope : 0;
  }

  /** One that holds this for each of the {@code values} of {@code counter}. */
  Interval over(Variable counter, Interval values) {
    return new Interval(
        low.flatMap(end -> extreme(end, counter, values.low, values.high)),
        high.flatMap(end -> extreme(end, counter, values.high, values.low)));
  }

  private static Optional<LinearExpr> extreme(
      LinearExpr end,
      Variable counter,
      Optional<LinearExpr> ifRising,
      Optional<LinearExpr> ifFalling) {
    long slope = end.coefficient(counter).orElse(1);
    return slope == 0
        ? Optional.of(end)
        : (slope > 0 ? ifRising : ifFalling).flatMap(value -> end.with(counter, value));
  }

  /** With each part of its ends changed. An end with a part that has no counterpart is lost. */
  Interval map(Function<Expr, Optional<Expr>> counterpart) {
    Function<LinearExpr, Optional<LinearExpr>> change =
        end -> {
          Map<Expr, Long> multiples = new HashMap<>();
          end.multiples()
              .forEach((part, factor) ->
                  counterpart.apply(part).ifPresent(own -> multiples.put(own, factor)));
          return Optional.of(new LinearExpr(multiples, end.constant()))
              .filter(_ -> multiples.size() == end.multiples().size());
        };
    return new Interval(low.flatMap(change), high.flatMap(change));
  }

  @Override
  public String toString() {
    return low.equals(high) ? text(low) : text(low) + " .. " + text(high);
  }

  private static String text(Optional<LinearExpr> end) {
    return end.map(LinearExpr::toString).orElse("?");
  }
}
