package dev.afina.jit.tune;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Host;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.trial.Outcome;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.ArgsFolder;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.Launcher;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.Menu;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.history.History;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.regex.Pattern;

/** Tunes the JVM under a Java program, and leaves the result in the out folder. */
public record JvmTuner(Progress progress) {

  private static final Pattern JVM_MESSAGE = Pattern.compile("VM warning|]\\[(warning|error)");

  /** An archive or a profile may take this many runs of the original, and so many seconds more. */
  private static final double STEP_RUNS = 6;

  private static final double STEP_SECONDS = 30;

  public JvmResult tune(JvmRequest request, OutFolder folder) throws IOException {
    Budget budget = Budget.startingNow(request.budget());
    request.budget().ifPresent(progress::expect);

    ArgsFolder out = new ArgsFolder(request.out());
    folder.requireFree(ArgsFolder.NAMES);
    // The result replaces that file, so it must not lean on it.
    JavaCommand command = request.command().without(out.args());
    Host host = Host.current();
    progress.note("this runs your command in place, many times: " + command);
    try (Supervisor supervisor =
            Supervisor.inTemporaryFolder(command.directory(), request.environment());
        History history = new History(History.folder(request.environment()), host.key())) {
      Launcher launcher = new Launcher(command, supervisor);
      Jvm jvm = launcher.inspect(budget.remaining());
      progress.step("running the original");
      Referee referee =
          new Referee(launcher.executor(), command.trial(0), JVM_MESSAGE, budget, progress);
      requireNoException(referee.first());
      budget.announce(referee.originalSeconds(), progress);
      double patience = STEP_RUNS * referee.originalSeconds() + STEP_SECONDS;
      DoubleSupplier limit = () -> Math.min(patience, budget.remaining());
      Setups setups = new Setups(new Archiver(launcher, jvm, limit, request.environment()));
      Planner planner = new Planner(launcher, jvm, request.model(), limit, progress);
      Memory memory = new Memory(history, command, jvm);
      Cycle cycle = new Cycle(jvm, launcher, referee, setups, planner, memory, budget, progress);
      // The JVM takes a colon in an archive's path for a separator.
      boolean mayArchive =
          Archiver.isOpen(jvm, command)
              && !(request.out() + " " + supervisor.scratch()).contains(":");
      List<Choice> menu = new ArrayList<>(Menu.of(jvm, mayArchive));
      // The user's own agent would not see the loops that run in new code.
      if (Archiver.isOpen(jvm, command)) {
        Menu.speculation(jvm, request.agent().option("mode=speculate")).ifPresent(menu::add);
      }
      Finding finding = cycle.run(menu);

      if (finding.winner().isPresent()) {
        ArgsFolder.store(
            finding.winner().get(),
            "tuned for Java "
                + jvm.version()
                + ". Tune again if you add flags for the heap or the collector.",
            supervisor.newFolder("winner"),
            folder);
      }
      return JvmResult.of(
          finding, cycle.choices(), cycle.methods(finding), command, jvm, host, budget.elapsed());
    }
  }

  private static void requireNoException(Outcome first) {
    if (first.errors().contains("Exception in thread \"main\"") && !first.ending().succeeded()) {
      throw new BadInput(
          "program-died", "the program " + first.ending().phrase() + "\n" + first.errors());
    }
  }
}
