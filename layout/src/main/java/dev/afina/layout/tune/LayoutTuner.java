package dev.afina.layout.tune;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Site;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Harness;
import dev.afina.exec.trial.LocalExecutor;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;

/**
 * Lays out an executable that runs in place, and leaves the result in the out folder.
 *
 * @param out as an absolute path
 */
public record LayoutTuner(
    NativeCommand command,
    Path out,
    Optional<Duration> limit,
    Map<String, String> environment,
    Progress progress) {

  /** Where a winner is left. */
  public Path binary() {
    return LayoutCycle.binaryIn(out, Path.of(command.words().getFirst()));
  }

  public LayoutResult tune(OutFolder folder) throws IOException {
    Budget budget = Budget.startingNow(limit);
    limit.ifPresent(progress::expect);
    Path directory = command.place().directory();

    try (Supervisor supervisor = Supervisor.inTemporaryFolder(directory, environment)) {
      Path program = Executable.find(command.words().getFirst(), directory, environment);
      Executor executor = new LocalExecutor(supervisor, Site.IN_PLACE);
      Harness harness = new Harness(program, program, command.label(), executor, command::trial);
      progress.note("this runs your command in place, many times: " + command.label());
      return new LayoutCycle(harness, binary(), supervisor, budget, environment, progress)
          .run(folder);
    }
  }
}
