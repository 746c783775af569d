package dev.afina.tuner;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.runner.Runner;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Output;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Builds and runs configurations, with the threads that the program is tuned for. */
public final class Evaluator {
  /** A race between threads shows only if there are several. */
  private static final int LEAST_STRICT_THREADS = 2;

  private static final int LAST_WORDS_BYTES = 600;
  private static final Set<Integer> SHELL_FAILURES = Set.of(126, 127);

  private final Runner runner;
  private final Workload workload;
  private final Budget budget;
  private Optional<Threading> threading = Optional.empty();
  private boolean originalHasOpenMp;
  private boolean userPlacesThreads;

  public Evaluator(Runner runner, Workload workload, Budget budget) {
    this.runner = runner;
    this.workload = workload;
    this.budget = budget;
  }

  public Runner runner() {
    return runner;
  }

  public Workload workload() {
    return workload;
  }

  public Budget budget() {
    return budget;
  }

  void useThreads(Threading chosen) {
    threading = Optional.of(chosen);
  }

  /** Notes that the original has OpenMP of its own. */
  public void noteOriginalOpenMp() {
    originalHasOpenMp = true;
  }

  /** Empty for a program that Afina does not compile, whose threads are the user's. */
  public Optional<Threading> threading() {
    return threading;
  }

  void leavePlacement(boolean toTheUser) {
    userPlacesThreads = toTheUser;
  }

  /** Whether the original has threads of its own, and the user has not said where they run. */
  public boolean mayPlaceThreads() {
    return originalUsesThreads() && !userPlacesThreads;
  }

  boolean originalUsesThreads() {
    return originalHasOpenMp && threading.filter(chosen -> chosen.threads() > 1).isPresent();
  }

  int strictThreads() {
    return Math.max(LEAST_STRICT_THREADS, threading.map(Threading::threads).orElse(1));
  }

  public Build build(Configuration configuration, double limitSeconds) throws IOException {
    return runner.build(List.of(configuration), limitSeconds).getFirst();
  }

  /** Builds the user's own code, whose failure is {@link BadInput}. */
  public void requireBuilt(Configuration configuration) throws IOException {
    if (build(configuration, budget.remaining()) instanceof Build.Failed failed) {
      throw failed.asBadInput(budget);
    }
  }

  /** Runs a configuration that has been built, for its time. */
  public Outcome time(Configuration configuration, double limitSeconds) throws IOException {
    return runner.run(trial(configuration, limitSeconds, false));
  }

  /** The same, and keeps what it printed and wrote. */
  public Outcome run(Configuration configuration, double limitSeconds) throws IOException {
    return runner.run(trial(configuration, limitSeconds, true));
  }

  /** The same, with a profile. */
  Outcome sample(Configuration configuration, double limitSeconds) throws IOException {
    return runner.run(
        new Trial(
            trial(configuration, limitSeconds, true).configuration(), limitSeconds, true, true));
  }

  Trial trial(Configuration configuration, double limitSeconds, boolean keepsOutput) {
    BuildMode mode = configuration.compile().mode();
    // Where the original has threads of its own, their placement is a setting that has to win.
    boolean binds = mode == BuildMode.PROBED || (mode == BuildMode.PLAIN && !originalHasOpenMp);
    Map<String, String> threads =
        new HashMap<>(
            threading
                .map(chosen ->
                    mode == BuildMode.STRICT ? chosen.withThreads(strictThreads()) : chosen)
                .map(chosen -> binds ? chosen.bound() : chosen.unbound())
                .orElse(Map.of()));
    if (userPlacesThreads) {
      Threading.PLACEMENT_VARIABLES.forEach(threads::remove);
    }
    return new Trial(
        configuration
            .withEnvironment(threads)
            .withEnvironment(configuration.launch().environment()),
        limitSeconds,
        keepsOutput,
        false);
  }

  /** Whether each run has exited with the status of a good one. */
  public boolean endsWell(Outcome outcome) {
    return outcome
        .endings()
        .equals(
            workload.runs().stream()
                .map(run -> new Ending(Ending.Kind.EXITED, run.status()))
                .toList());
  }

  /** Refuses a run of the original that is no good run, with the program's last words. */
  public void requireSound(Outcome original) {
    if (original.ranOutOfTime()) {
      throw workload.serviceGoal().isPresent()
          ? new BadInput(
              "over-budget",
              "within the budget, `ready` never succeeded or `load` never ended\n"
                  + original.errors())
          : budget
              .outlastedBy("the program")
              .advising(
                  "If it is a server, give it `ready` and `load` in a [[run]] of afina.toml.");
    }
    for (int index = 0; index < original.endings().size(); index++) {
      Ending ending = original.endings().get(index);
      Run run = workload.runs().get(index);
      String subject = workload.runs().size() > 1 ? "run " + (index + 1) : "the program";
      String failure =
          (subject + " " + ending.phrase() + "\n" + lastWords(original, index)).strip();
      if (run.service() != null && index >= original.services().size()) {
        throw new BadInput("service-failed", original.errors());
      }
      if (!ending.exited()) {
        throw new BadInput("program-died", failure);
      }
      if (ending.status() != run.status()) {
        throw SHELL_FAILURES.contains(ending.status())
            ? new BadInput("cannot-run", subject + " could not be started\n" + original.errors())
            : new BadInput("program-died", failure)
                .advising(
                    "If status %d is that of a good run, say so with --status %1$d, or with `status = %1$d` in [[run]]."
                        .formatted(ending.status()));
      }
      for (Output output : original.outputs()) {
        Path directory = workload.root().resolve(run.directory());
        if (output.run() == index
            && !output.exists()
            && run.outputs().stream()
                .anyMatch(name ->
                    directory
                        .resolve(name)
                        .normalize()
                        .equals(workload.root().resolve(output.name())))) {
          throw new BadInput(
              "missing-output",
              subject + " ended without writing " + output.name() + "\n" + original.errors());
        }
      }
    }
  }

  /** Many a Fortran program reports its errors on standard output. */
  private static String lastWords(Outcome outcome, int run) {
    return !outcome.errors().isBlank()
        ? outcome.errors()
        : outcome.outputs().stream()
            .filter(output -> output.run() == run && output.name().equals(Output.STANDARD))
            .findFirst()
            .map(Evaluator::endOf)
            .orElse("");
  }

  private static String endOf(Output output) {
    try (InputStream stream = Files.newInputStream(Path.of(output.file()))) {
      stream.skipNBytes(Math.max(0, Files.size(Path.of(output.file())) - LAST_WORDS_BYTES));
      return new String(stream.readAllBytes(), UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
