package dev.afina.core.trial;

import dev.afina.core.process.Ending;
import java.util.List;

/**
 * What came of a {@link Trial}.
 *
 * @param endings one for each run, up to the first that did not exit by itself
 * @param seconds the wall time of all runs together
 * @param errors the standard error of the last run that did not succeed
 * @param records the files that instruments left
 */
public record Outcome(
    List<Ending> endings,
    double seconds,
    String errors,
    List<Output> outputs,
    List<String> records) {

  public Outcome {
    endings = List.copyOf(endings);
    outputs = List.copyOf(outputs);
    records = List.copyOf(records);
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
