package dev.afina.bench;

import java.util.Map;
import java.util.Optional;

/**
 * What was measured for one application.
 *
 * @param outcomes lacks the variants that could not be built
 * @param tuning present if Afina reached a verdict
 */
record ApplicationResult(
    Application application,
    Map<ApplicationVariant, Result.Outcome> outcomes,
    Optional<ApplicationTuning> tuning) {
  ApplicationResult {
    outcomes = Map.copyOf(outcomes);
  }

  Result.Outcome of(ApplicationVariant variant) {
    return outcomes.getOrDefault(variant, Result.Dropped.FAILED);
  }

  double speedUp(ApplicationVariant variant) {
    return of(variant).speedUpOver(of(ApplicationVariant.ORIGINAL));
  }

  boolean afinaSucceeded() {
    return of(ApplicationVariant.AFINA) instanceof Result.Timed;
  }
}
