package dev.afina.tuner;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.compare.Tolerance;
import java.io.IOException;
import java.util.Optional;

/**
 * The original and a candidate, with the same probes in both. They are built with flags under which
 * the same operations give the same bits.
 *
 * @param tolerance of real results, which is exact unless the candidate is reassociated
 */
public record StrictCheck(
    Configuration original, Configuration candidate, Tolerance tolerance, Probes probes) {
  /** Compares what the probes have recorded inside the program. */
  public interface Probes {
    Probes NONE = (_, _, _) -> Optional.empty();

    Optional<String> difference(Outcome expected, Outcome actual, Tolerance tolerance)
        throws IOException;

    /** What they have recorded in a run of the {@code original}, as a phrase. */
    default Optional<String> coverage(Outcome original) throws IOException {
      return Optional.empty();
    }
  }
}
