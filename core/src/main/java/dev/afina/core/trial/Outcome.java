package dev.afina.core.trial;

import dev.afina.core.process.Ending;
import java.util.List;

/**
 * What came of a {@link Trial}.
 *
 * @param endings one for each run, up to the first that did not exit by itself or that decided the
 *     trial
 * @param runSeconds the wall time of each of those runs
 * @param errors the standard error of the last run that did not succeed
 * @param records for each of those runs, the files that instruments left
 */
public record Outcome(
    List<Ending> endings,
    List<Double> runSeconds,
    String errors,
    List<Output> outputs,
    List<List<String>> records) {

  public Outcome {
    endings = List.copyOf(endings);
    outputs = List.copyOf(outputs);
    runSeconds = List.copyOf(runSeconds);
    records = records.stream().map(List::copyOf).toList();
  }

  /** The wall time of all runs together. */
  public double seconds() {
    return runSeconds.stream().mapToDouble(Double::doubleValue).sum();
  }

  /** The ending that says most: the last that is not a success, if there is one. */
  public Ending ending() {
    return endings.reversed().stream()
        .filter(ending -> !ending.succeeded())
        .findFirst()
        .orElse(Ending.SUCCESS);
  }

  public boolean ranOutOfTime() {
    return ending().equals(Ending.OUT_OF_TIME);
  }
}
