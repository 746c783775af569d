package dev.afina.polyhedral.term;

import java.util.List;

/** The values of a loop: {@code if (guard) for (low through high)}. */
public record Range(Term guard, Term low, Term high) {

  public Term contains(Term value) {
    return guard.and(value.between(low, high));
  }

  /** This range without what a loop in steps of {@code step} plainly never reaches. */
  public Range reachedBy(int step) {
    Term start = step > 0 ? low : high;
    Operation.Kind nearest = step > 0 ? Operation.Kind.MIN : Operation.Kind.MAX;
    List<Term> ends =
        (step > 0 ? high : low)
            .parts(nearest).stream()
                .map(end ->
                    end.minus(start) instanceof Affine length
                            && length.isConstant()
                            && length.constant() / step > 0
                        ? end.plus(-(length.constant() % step))
                        : end)
                .toList();
    Term end = Operation.of(nearest, ends);
    return step > 0 ? new Range(guard, low, end) : new Range(guard, end, high);
  }

  /** A range that holds all the values of both. */
  public Range span(Range other) {
    return new Range(
        guard.equals(other.guard) ? guard : Operation.TRUE,
        Operation.of(Operation.Kind.MIN, low, other.low),
        Operation.of(Operation.Kind.MAX, high, other.high));
  }

  /** Whether the range plainly never has more than {@code count} values. */
  public boolean hasAtMost(long count) {
    return low.equals(high)
        || (high.minus(low) instanceof Affine width
            && width.isConstant()
            && width.constant() < count);
  }
}
