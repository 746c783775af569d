package dev.afina.loops.search;

import dev.afina.tuner.NoWinner;

import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Samples;
import dev.afina.tuner.result.Verdict;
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
