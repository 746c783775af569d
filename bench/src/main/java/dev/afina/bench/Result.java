package dev.afina.bench;

import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * What was measured for one program.
 *
 * @param product present for a matrix product that times itself
 */
record Result(String program, Map<Contender, Outcome> outcomes, Optional<Product> product) {
  Result {
    outcomes = Map.copyOf(outcomes);
  }

  /** How one contender did. */
  sealed interface Outcome {}

  /** The median time of the whole process. */
  record Timed(double seconds) implements Outcome {}

  /** Why a contender has no time. */
  enum Dropped implements Outcome {
    FAILED,
    WRONG
  }

  /** The median times of the product alone, and the name of the kernel that OpenBLAS chose. */
  record Product(String order, double afinaSeconds, double openBlasSeconds, String kernel) {}

  Outcome of(Contender contender) {
    return Objects.requireNonNull(outcomes.get(contender));
  }

  boolean afinaSucceeded() {
    return of(Contender.AFINA) instanceof Timed;
  }

  /** Over gcc. It is 1 for a dropped contender, whose user would go back to gcc. */
  double speedUp(Contender contender) {
    return of(Contender.GCC) instanceof Timed(double gcc)
            && of(contender) instanceof Timed(double own)
        ? gcc / own
        : 1;
  }
}
