package dev.afina.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** Builds one program in every way, and times the builds in turn so that drift hits all alike. */
final class Race {
  private final Program program;
  private final Builder builder;
  private final OpenBlas openBlas;
  private final Workbench workbench;

  /** The run times of the contenders that have neither failed nor printed a wrong result. */
  private final Map<Contender, DescriptiveStatistics> running = new EnumMap<>(Contender.class);

  private final Map<Contender, Result.Outcome> outcomes = new EnumMap<>(Contender.class);
  private Optional<Output> expected = Optional.empty();

  Race(Program program, Builder builder, OpenBlas openBlas, Workbench workbench) {
    this.program = program;
    this.builder = builder;
    this.openBlas = openBlas;
    this.workbench = workbench;
  }

  /**
   * Runs each build {@code rounds} times.
   *
   * @throws Failure if gcc's own build fails, since there is then nothing to compare with
   */
  Result run(int rounds) throws IOException, InterruptedException, Failure {
    Files.copy(program.source(), workbench.folder().resolve(program.fileName()));
    for (Contender contender : Contender.values()) {
      build(contender);
    }
    for (int round = 0; round < rounds; round++) {
      for (var entry : new EnumMap<>(running).entrySet()) {
        time(entry.getKey(), entry.getValue());
      }
    }
    running.forEach(
        (contender, times) -> outcomes.put(contender, new Result.Timed(times.getPercentile(50))));

    Optional<String> order = expected.flatMap(output -> output.value("order"));
    Optional<Result.Product> product =
        order.isPresent() && running.containsKey(Contender.AFINA)
            ? Optional.of(openBlas.race(workbench, order.get(), rounds))
            : Optional.empty();
    return new Result(program.fileName(), outcomes, product);
  }

  private void build(Contender contender) throws IOException, InterruptedException, Failure {
    try {
      builder.build(contender, program, workbench);
      running.put(contender, new DescriptiveStatistics());
    } catch (Failure failure) {
      drop(contender, Result.Dropped.FAILED, failure);
    }
  }

  private void time(Contender contender, DescriptiveStatistics times)
      throws IOException, InterruptedException, Failure {
    Workbench.Run run;
    try {
      run = workbench.run("run-" + contender.title(), List.of(contender.executable())).orThrow();
    } catch (Failure failure) {
      drop(contender, Result.Dropped.FAILED, failure);
      return;
    }
    times.addValue(run.seconds());
    if (expected.isEmpty()) {
      expected = Optional.of(run.output());
    } else if (!run.output().agreesWith(expected.get())) {
      String message = contender.executable() + " printed other results:\n" + run.output().text();
      drop(contender, Result.Dropped.WRONG, new Failure(message));
    }
  }

  private void drop(Contender contender, Result.Dropped outcome, Failure cause) throws Failure {
    if (contender == Contender.GCC) {
      throw cause;
    }
    System.err.println("bench/run: warning: " + cause.getMessage());
    running.remove(contender);
    outcomes.put(contender, outcome);
  }
}
