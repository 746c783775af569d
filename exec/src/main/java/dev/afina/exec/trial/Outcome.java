package dev.afina.exec.trial;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * What came of a {@link Trial}.
 *
 * @param endings one for each run, up to the first that did not exit by itself or that decided the
 *     trial
 * @param runSeconds the wall time of each of those runs
 * @param errors the standard error of the last run that did not succeed, or else of the last
 * @param records for each of those runs, the files that instruments left
 */
public record Outcome(
    List<Ending> endings,
    List<Double> runSeconds,
    Usage usage,
    String errors,
    List<Output> outputs,
    List<List<String>> records) {

  private static final Set<Integer> SHELL_FAILURES = Set.of(126, 127);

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

  /** Refuses a run of the original that no candidate could be compared with. */
  public void requireSound(Budget budget) {
    Ending ending = ending();
    if (ranOutOfTime()) {
      throw budget.outlastedBy("the program");
    }
    if (!ending.exited()) {
      throw new BadInput("program-died", "the program " + ending.phrase() + "\n" + errors);
    }
    if (SHELL_FAILURES.contains(ending.status())) {
      throw new BadInput("cannot-run", "the program could not be started\n" + errors);
    }
    for (Output output : outputs) {
      if (!output.exists()) {
        throw new BadInput(
            "missing-output",
            "the program " + ending.phrase() + " without writing " + output.name() + "\n" + errors);
      }
    }
  }

  /** Frees the disk of what the runs printed and wrote. */
  public void discardOutputs() throws IOException {
    for (Output output : outputs) {
      Files.deleteIfExists(Path.of(output.file()));
    }
  }

  public boolean ranOutOfTime() {
    return ending().equals(Ending.OUT_OF_TIME);
  }
}
