package dev.afina.tuner.race;

import java.util.List;
import java.util.Optional;

/** The wall times of one of a workload's runs in a confirmation, in seconds. */
public record RunTimes(List<Double> original, List<Double> candidate) {
  private static final double TIE = 1.03;

  /** A loss this large counts even if there are too few times to prove it. */
  private static final double BEYOND_NOISE = 1.25;

  /** Starting a process varies by this much, and so does loading one more library. */
  private static final double JITTER_SECONDS = 0.002;

  public RunTimes {
    original = List.copyOf(original);
    candidate = List.copyOf(candidate);
  }

  public Optional<Speedup> speedup() {
    return Speedup.of(original, candidate);
  }

  /** Whether the candidate is clearly slower than the original. */
  public boolean isLost() {
    return isLost(JITTER_SECONDS);
  }

  boolean isLost(double jitterSeconds) {
    return speedup()
        .filter(speedup ->
            takesLongerThan(speedup, speedup.high() < 1 ? TIE : BEYOND_NOISE, jitterSeconds))
        .isPresent();
  }

  private boolean takesLongerThan(Speedup speedup, double factor, double jitterSeconds) {
    double usual = original.stream().mapToDouble(Double::doubleValue).average().orElseThrow();
    return usual / speedup.estimate() > factor * usual + jitterSeconds;
  }
}
