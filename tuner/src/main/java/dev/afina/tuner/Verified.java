package dev.afina.tuner;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.compare.Yardstick;
import java.util.Optional;

/**
 * A configuration that has passed its check.
 *
 * @param strict what the strict build has shown, as a sentence; empty if none was needed
 * @param yardstick by which its results, or those of its base, may differ from the original's
 * @param sameAsBase whether its runs must give the very results of the base
 * @param run the one that was checked, with its outputs and its profile
 */
record Verified(
    Configuration configuration,
    Tolerance tolerance,
    String strict,
    Optional<Yardstick> yardstick,
    boolean sameAsBase,
    Optional<Outcome> run) {
  static final Verified ORIGINAL =
      new Verified(
          Configuration.ORIGINAL, Tolerance.EXACT, "", Optional.empty(), true, Optional.empty());

  /** Another configuration on top of this one, which is to give the same results. */
  Verified of(Configuration other) {
    return new Verified(other, tolerance, strict, yardstick, true, Optional.empty());
  }

  Verified by(Outcome checked) {
    return new Verified(
        configuration, tolerance, strict, yardstick, sameAsBase, Optional.of(checked));
  }
}
