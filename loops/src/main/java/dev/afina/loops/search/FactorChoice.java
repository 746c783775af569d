package dev.afina.loops.search;

import dev.afina.ir.Origin;
import dev.afina.tuner.change.FileChange;
import dev.afina.tuner.race.Speedup;
import java.util.List;
import java.util.Optional;

/**
 * What came of racing the factors of a refactoring.
 *
 * @param standings the original first, and then each factor that was timed, smallest first
 * @param speedup of the leader, on fresh runs
 * @param explanation what was verified, or why nothing won
 */
public record FactorChoice(
    Origin loop,
    List<Standing> standings,
    Optional<Winner> winner,
    Optional<Speedup> speedup,
    String explanation) {

  /** The time of the whole workload with one factor, and how many runs it is the median of. */
  public record Standing(String label, double seconds, int runs) {}

  /** The factor that was checked, and confirmed to be faster. */
  public record Winner(String label, String summary, FileChange change) {}
}
