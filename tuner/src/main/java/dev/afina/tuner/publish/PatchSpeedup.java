package dev.afina.tuner.publish;

import dev.afina.tuner.Optimization;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.race.Speedup;
import java.util.List;
import java.util.Optional;

/** What a winner's changes to the sources gain by themselves, under the user's own flags. */
final class PatchSpeedup {
  private PatchSpeedup() {}

  /** Empty unless just that was confirmed against the original. */
  static Optional<Speedup> of(Tuning tuning) {
    if (tuning.patched().isEmpty() || tuning.separatePatch().isPresent()) {
      return Optional.of(tuning.separatePatch().orElse(Tuning.Patch.EMPTY).speedup());
    }
    List<Tuning.Stage> won =
        tuning.stages().stream().filter(stage -> stage.conclusion().won()).toList();
    long ofSources = won.stream().filter(PatchSpeedup::changesSources).count();
    if (ofSources == won.size()) {
      return Optional.ofNullable(tuning.whole().speedup());
    }
    return ofSources == 1 && changesSources(won.getFirst())
        ? Optional.ofNullable(won.getFirst().conclusion().speedup())
        : Optional.empty();
  }

  private static boolean changesSources(Tuning.Stage stage) {
    return stage.optimization().stage() == Optimization.Stage.SOURCE;
  }
}
