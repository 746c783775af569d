package dev.afina.schedule.term;

/** The values of a loop: {@code if (guard) for (low through high)}. */
public record Range(Term guard, Term low, Term high) {

  public Term contains(Term value) {
    return guard.and(value.between(low, high));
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
