package dev.afina.bench;

import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Times builds of one program in turn, so that drift hits all alike, and compares their output. */
final class Race {
  private final Workbench workbench;
  private final List<String> arguments;

  /** The run times of the contenders that have neither failed nor printed a wrong result. */
  private final Map<Contender, DescriptiveStatistics> running = new EnumMap<>(Contender.class);

  private final Map<Contender, Result.Outcome> outcomes = new EnumMap<>(Contender.class);
  private Optional<Output> expected = Optional.empty();

  /** The {@code contenders} are already built, and gcc is among them. */
  Race(Workbench workbench, List<Contender> contenders, List<String> arguments) {
    this.workbench = workbench;
    this.arguments = arguments;
    contenders.forEach(contender -> running.put(contender, new DescriptiveStatistics()));
  }

  /**
   * Runs each build {@code rounds} times.
   *
   * @throws Failure if gcc's own build fails, since there is then nothing to compare with
   */
  Map<Contender, Result.Outcome> run(int rounds) throws IOException, InterruptedException, Failure {
    for (int round = 0; round < rounds; round++) {
      for (var entry : new EnumMap<>(running).entrySet()) {
        time(entry.getKey(), entry.getValue());
      }
    }
    running.forEach(
        (contender, times) -> outcomes.put(contender, new Result.Timed(times.getPercentile(50))));
    return outcomes;
  }

  private void time(Contender contender, DescriptiveStatistics times)
      throws IOException, InterruptedException, Failure {
    Workbench.Run run;
    try {
      run = workbench.run(contender, arguments);
    } catch (Failure failure) {
      drop(contender, Result.Dropped.FAILED, failure);
      return;
    }
    times.addValue(run.seconds());
    if (expected.isEmpty()) {
      expected = Optional.of(run.output());
    } else if (!run.output().agreesWith(expected.get())) {
      drop(contender, Result.Dropped.WRONG, run.wrongResult());
    }
  }

  private void drop(Contender contender, Result.Dropped outcome, Failure cause) throws Failure {
    if (contender == Contender.GCC) {
      throw cause;
    }
    cause.warn();
    running.remove(contender);
    outcomes.put(contender, outcome);
  }
}
