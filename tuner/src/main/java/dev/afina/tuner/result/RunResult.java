package dev.afina.tuner.result;

import dev.afina.exec.workload.Run;
import dev.afina.tuner.race.RunTimes;
import dev.afina.tuner.race.Speedup;
import java.util.List;

/**
 * How the winner did in one of the workload's runs.
 *
 * @param lost whether it was clearly slower than the original there
 * @param original wall times in seconds
 */
public record RunResult(
    String command, Speedup speedup, boolean lost, List<Double> original, List<Double> tuned) {

  public RunResult {
    original = List.copyOf(original);
    tuned = List.copyOf(tuned);
  }

  /** {@code times} must have enough times for an interval. */
  public static RunResult of(Run run, RunTimes times) {
    return new RunResult(
        run.label(),
        times.speedup().orElseThrow(),
        times.isLost(),
        times.original(),
        times.candidate());
  }
}
