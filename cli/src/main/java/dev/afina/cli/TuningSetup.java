package dev.afina.cli;

import dev.afina.build.Target;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.cluster.Cluster;
import dev.afina.exec.cluster.SlurmRunner;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.LocalRunner;
import dev.afina.exec.runner.Program;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.Configuration;
import dev.afina.tuner.Driver;
import dev.afina.tuner.Optimization;
import dev.afina.tuner.Tuning;
import dev.afina.tuner.history.History;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * Builds a program, and sets the driver up for it.
 *
 * @param exact whether a winner must print and write the same bytes under the user's flags
 * @param threads in each process, unless Afina is to choose
 * @param cluster where trials run, unless they do here
 */
record TuningSetup(
    Invocation invocation,
    Target target,
    Path out,
    Optional<Duration> limit,
    SandboxOption sandbox,
    boolean exact,
    OptionalInt threads,
    Optional<Cluster> cluster) {
  /** What a command does with the driver, while the scratch folder is there. */
  interface Use<T> {
    /** Refuses, before any job is submitted, what could not be stored. */
    default void check(Driver.Request request) throws IOException {}

    T with(Tuner tuner, Driver.Request request, Runner runner) throws IOException;
  }

  /** As {@link Driver#run}. */
  interface Tuner {
    Tuning run(Driver.Listener listener) throws IOException;
  }

  /** With those of the {@code optimizations} that apply. */
  <T> T run(List<Optimization> optimizations, Progress progress, Use<T> use)
      throws IOException, InterruptedException {
    Budget budget = Budget.startingNow(limit);
    limit.ifPresent(progress::expect);
    try (Supervisor supervisor = invocation.supervisor()) {
      BuildContext context = sandbox.context(invocation, supervisor, budget, progress, out);
      if (!(target instanceof Target.OfCommand)) {
        progress.step("building the original");
      }
      Program program = target.open(context);
      double buildSeconds =
          program.build(List.of(Configuration.ORIGINAL), budget.remaining()).getFirst()
                  instanceof Build.Made made
              ? made.seconds()
              : 0;
      Driver.Request request =
          new Driver.Request(
              context, program, applying(optimizations, program), exact, threads, buildSeconds);
      use.check(request);
      StandardInput standardInput = new StandardInput(invocation.input());
      Path input = standardInput.capture(context);
      Runner runner =
          cluster.isPresent()
              ? new SlurmRunner(context, cluster.get(), program, target, input)
              : new LocalRunner(context, program, input);
      try (History history =
          new History(History.folder(invocation.environment()), runner.host().key())) {
        Tuner tuner =
            listener -> {
              Tuning tuning =
                  new Driver(request, runner, history)
                      .run(soFar -> {
                        standardInput.requireNoneCameLate();
                        listener.won(soFar);
                      });
              standardInput.requireNoneCameLate();
              return tuning;
            };
        return use.with(tuner, request, runner);
      }
    }
  }

  private static List<Optimization> applying(List<Optimization> optimizations, Program program)
      throws IOException {
    List<Optimization> applying = new ArrayList<>();
    for (Optimization optimization : optimizations) {
      if (optimization.appliesTo(program)) {
        applying.add(optimization);
      }
    }
    if (applying.isEmpty()) {
      throw new BadInput(
          "usage",
          "this program offers nothing to "
              + optimizations.stream().map(Optimization::name).collect(Collectors.joining(", "))
              + ": loops need C, C++ or Fortran sources, settings a build, layout a linked program,"
              + " and the others a java command");
    }
    return applying;
  }
}
