package dev.afina.tuner;

import dev.afina.exec.profile.Profile;
import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * All that the driver has found so far.
 *
 * @param stages one for each optimization that has been searched, in their order
 * @param whole of all winners together, against the original; or else why there is none
 * @param winner the original, if there is none
 * @param separatePatch present if the winner's sources are right only in the whole program as it is
 *     built now
 * @param movable whether the winner's executable works where it ships, and not only in the
 *     original's place
 * @param before the profile of the original
 * @param after that of the winner
 */
public record Tuning(
    List<Stage> stages,
    Conclusion whole,
    Configuration winner,
    Optional<Patch> separatePatch,
    boolean movable,
    OptionalInt threads,
    Profile before,
    Profile after,
    List<Remark> remarks) {
  /** One optimization's search, and its confirmation against the winners before it. */
  public record Stage(Optimization optimization, Conclusion conclusion, Findings findings) {}

  /** Changed sources that are right in any program, and what they gain under the user's flags. */
  public record Patch(Map<String, String> sources, Speedup speedup) {
    public static final Patch EMPTY = new Patch(Map.of(), new Speedup(1, 1, 1));
  }

  /** The new text of each source that the patch changes. */
  public Map<String, String> patched() {
    return separatePatch.map(Patch::sources).orElse(winner.sources());
  }

  public Tuning {
    stages = List.copyOf(stages);
    remarks = List.copyOf(remarks);
  }

  /** The first of the stages with the largest part of the budget. */
  public static Stage principal(List<Stage> stages) {
    return Collections.max(
        stages, Comparator.comparingDouble(stage -> stage.optimization().budgetWeight()));
  }

  /** Where the out folder holds a winner that is a copy of {@code executable}. */
  public static Path shippedName(Path executable) {
    return Path.of("bin").resolve(executable.getFileName());
  }
}
