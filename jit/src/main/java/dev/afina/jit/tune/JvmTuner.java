package dev.afina.jit.tune;

import dev.afina.core.Budget;
import dev.afina.core.Progress;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.history.History;
import dev.afina.core.process.Supervisor;
import dev.afina.core.result.Host;
import dev.afina.core.result.ResultFolder;
import dev.afina.jit.archive.Archiver;
import dev.afina.jit.jvm.ArgsFolder;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.Launcher;
import java.io.IOException;
import java.time.Duration;

/** Tunes the JVM under a Java program, and leaves the result in the out folder. */
public record JvmTuner(Progress progress) {

  public JvmResult tune(JvmRequest request) throws IOException {
    Budget budget = Budget.startingNow(request.budget());
    request.budget().ifPresent(progress::expect);
    ResultFolder results = new ResultFolder(request.out());
    results.requireWritable();
    ArgsFolder out = new ArgsFolder(request.out());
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
      Referee referee = new Referee(launcher, budget);
      progress.expect(Duration.ofSeconds((long) budget.total()));
      progress.note("this takes up to %.0f s".formatted(budget.total()));
      Setups setups = new Setups(new Archiver(launcher, jvm, budget, request.environment()));
      Planner planner = new Planner(launcher, jvm, request.model(), budget, progress);
      Memory memory = new Memory(history, command, jvm);
      Cycle cycle = new Cycle(jvm, launcher, referee, setups, planner, memory, budget, progress);
      Finding finding = cycle.run();

      new ChangeFolder(request.out()).clear();
      if (finding.winner().isPresent()) {
        out.write(finding.winner().get(), "Tuned by Afina for Java " + jvm.version() + ".");
      } else {
        out.clear();
      }
      JvmResult result = JvmResult.of(finding, command, jvm, host, budget.elapsed());
      results.write(result.toJson());
      history.recordTuning(command.directory(), result.toJson());
      return result;
    }
  }
}
