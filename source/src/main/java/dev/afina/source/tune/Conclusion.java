package dev.afina.source.tune;

import dev.afina.core.change.FileChange;
import dev.afina.core.compare.Tolerance;
import dev.afina.core.race.Speedup;
import dev.afina.core.result.RunResult;
import dev.afina.core.result.Samples;
import dev.afina.core.result.Verdict;
import java.util.List;
import java.util.Optional;

/**
 * How a cycle ended.
 *
 * @param tolerance within which the changes were verified
 * @param changes empty unless the verdict is "faster"
 */
record Conclusion(
    Verdict verdict,
    String explanation,
    Tolerance tolerance,
    Optional<Speedup> speedup,
    Samples samples,
    List<RunResult> runs,
    List<FileChange> changes) {

  static Conclusion of(NoWinner end) {
    return new Conclusion(
        end.verdict(),
        end.explanation(),
        Tolerance.EXACT,
        Optional.empty(),
        Samples.NONE,
        List.of(),
        List.of());
  }
}
