package dev.afina.polyhedral.term;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds how large parameters may be before a term overflows. Each name's magnitude is bounded by a
 * linear function of that limit; a name that was never defined is a parameter.
 */
public final class Magnitudes {
  private static final long LARGEST_LIMIT = 1_000_000_000;
  private static final Growth PARAMETER = new Growth(1, 0);

  private final Map<String, Growth> counters = new HashMap<>();
  private double limit = LARGEST_LIMIT;

  private record Growth(double slope, double offset) {
    Growth plus(Growth other) {
      return new Growth(slope + other.slope, offset + other.offset);
    }

    Growth times(double factor) {
      return new Growth(slope * Math.abs(factor), offset * Math.abs(factor));
    }

    Growth max(Growth other) {
      return new Growth(Math.max(slope, other.slope), Math.max(offset, other.offset));
    }
  }

  public Magnitudes copy() {
    Magnitudes copy = new Magnitudes();
    copy.counters.putAll(counters);
    copy.limit = limit;
    return copy;
  }

  /** Records that {@code name} lies between the two bounds, or one step past them. */
  public void define(String name, Term low, Term high, long step) {
    counters.put(name, fit(growth(low).max(growth(high)).plus(new Growth(0, (double) step))));
  }

  /** Records that {@code term} and its parts must fit in 32 bits. */
  public void require(Term term) {
    growth(term);
  }

  /** The largest power of ten that all parameters may reach; 0 if a constant is too large. */
  public long limit() {
    long power = LARGEST_LIMIT;
    while (power > limit && power > 0) {
      power /= 10;
    }
    return power;
  }

  private Growth growth(Term term) {
    return fit(
        switch (term) {
          case Affine affine ->
              affine
                  .names()
                  .map(name ->
                      counters
                          .getOrDefault(name, PARAMETER)
                          .times((double) affine.coefficient(name)))
                  .reduce(new Growth(0, Math.abs((double) affine.constant())), Growth::plus);
          case Operation operation -> growth(operation);
        });
  }

  private Growth growth(Operation operation) {
    List<Growth> parts = operation.operands().stream().map(this::growth).toList();
    return switch (operation.kind()) {
      case ADD -> parts.get(0).plus(parts.get(1));
      case MULTIPLY -> parts.get(0).times((double) operation.constant());
      case FLOOR_DIVIDE, DIVIDE ->
          fit(parts.get(0).plus(parts.get(1))).times(1.0 / (double) operation.constant());
      default -> parts.stream().reduce(new Growth(0, 0), Growth::max);
    };
  }

  private Growth fit(Growth growth) {
    double room = Integer.MAX_VALUE - growth.offset;
    limit = room <= 0 ? 0 : Math.min(limit, room / growth.slope);
    return growth;
  }
}
