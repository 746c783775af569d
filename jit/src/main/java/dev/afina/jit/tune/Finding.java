package dev.afina.jit.tune;

import dev.afina.jit.jvm.Setup;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * How a tuning ended.
 *
 * @param explanation how the winner was verified, or why there is none
 * @param runs those of the confirmation; none if there was no finalist
 */
record Finding(
    Verdict verdict,
    String explanation,
    Optional<Setup> winner,
    List<Change> changes,
    Confirmation runs,
    List<Milestone> progress) {

  static Finding without(Verdict verdict, String explanation) {
    Confirmation none = new Confirmation(List.of(), List.of(), Optional.empty());
    return new Finding(verdict, explanation, Optional.empty(), List.of(), none, List.of());
  }
}
