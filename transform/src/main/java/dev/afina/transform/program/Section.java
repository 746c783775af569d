package dev.afina.transform.program;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A box of an array's elements, with symbolic corners. It may be empty for some sizes. */
public final class Section {

  private final List<Interval> intervals;

  Section(List<Interval> intervals) {
    this.intervals = List.copyOf(intervals);
  }

  /**
   * From one element through another. Only the subscripts for which {@code isStable} holds count.
   */
  public static Section between(Access first, Access last, Predicate<Expr> isStable) {
    return new Section(
        IntStream.range(0, first.subscripts().size())
            .mapToObj(at ->
                Interval.between(first.subscripts().get(at), last.subscripts().get(at), isStable))
            .toList());
  }

  List<Interval> intervals() {
    return intervals;
  }

  /** One that holds this in each iteration of {@code loop}. */
  public Section over(Loop loop, Predicate<Expr> isStable) {
    return over(loop.counter(), Interval.of(loop, isStable));
  }

  Section over(Variable counter, Interval values) {
    return new Section(intervals.stream().map(each -> each.over(counter, values)).toList());
  }

  /** One that holds this, in the terms of other code. */
  public Section map(Function<Expr, Optional<Expr>> counterpart) {
    return new Section(intervals.stream().map(each -> each.map(counterpart)).toList());
  }

  /** Whether the two share no element, whatever the sizes. */
  public boolean isDisjointFrom(Section other) {
    return isDisjointFrom(other, LargeSizes.none());
  }

  private boolean isDisjointFrom(Section other, LargeSizes sizes) {
    return intervals.size() == other.intervals.size()
        && IntStream.range(0, intervals.size())
            .anyMatch(at -> intervals.get(at).isDisjointFrom(other.intervals.get(at), sizes));
  }

  /**
   * Sections that hold all elements of this one outside {@code other}, whose ends are all known.
   */
  List<Section> minus(Section other, LargeSizes sizes) {
    if (isDisjointFrom(other, sizes)
        || !IntStream.range(0, intervals.size())
            .allMatch(at -> canBeCut(intervals.get(at), other.intervals.get(at), sizes))) {
      return List.of(this);
    }
    List<Section> pieces = new ArrayList<>();
    List<Interval> rest = new ArrayList<>(intervals);
    for (int at = 0; at < rest.size(); at++) {
      Interval cut = other.intervals.get(at);
      if (sizes.compare(rest.get(at).low(), cut.low()).orElse(-1) < 0) {
        Interval whole =
            rest.set(at, new Interval(rest.get(at).low(), cut.low().map(end -> end.plus(-1))));
        pieces.add(new Section(rest));
        rest.set(at, new Interval(cut.low(), whole.high()));
      }
      if (sizes.compare(cut.high(), rest.get(at).high()).orElse(-1) < 0) {
        Interval whole =
            rest.set(at, new Interval(cut.high().map(end -> end.plus(1)), rest.get(at).high()));
        pieces.add(new Section(rest));
        rest.set(at, new Interval(whole.low(), cut.high()));
      }
    }
    return pieces;
  }

  /**
   * Any cut would be right. But one at an end that is not near its own would leave larger pieces.
   */
  private static boolean canBeCut(Interval whole, Interval cut, LargeSizes sizes) {
    boolean isLowNear = sizes.compare(whole.low(), cut.low()).isPresent();
    boolean isHighNear = sizes.compare(whole.high(), cut.high()).isPresent();
    boolean isLong = Interval.distance(whole.high(), whole.low()).isEmpty();
    return (isLowNear && isHighNear) || (isLong && (isLowNear || isHighNear));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Section section && intervals.equals(section.intervals);
  }

  @Override
  public int hashCode() {
    return intervals.hashCode();
  }

  @Override
  public String toString() {
    return intervals.toString();
  }
}
