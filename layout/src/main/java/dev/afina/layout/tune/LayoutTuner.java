package dev.afina.layout.tune;

import dev.afina.core.Budget;
import dev.afina.core.Progress;
import dev.afina.core.change.ChangeFolder;
import dev.afina.core.process.Supervisor;
import dev.afina.core.result.ResultFolder;
import dev.afina.core.scratch.Site;
import dev.afina.core.trial.Executor;
import dev.afina.core.trial.Harness;
import dev.afina.core.trial.LocalExecutor;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.NativeCommand;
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

  public LayoutResult tune() throws IOException {
    Budget budget = Budget.startingNow(limit);
    limit.ifPresent(progress::expect);
    Path directory = command.place().directory();
    new ResultFolder(out).requireWritable();
    try (Supervisor supervisor = Supervisor.inTemporaryFolder(directory, environment)) {
      Path program = Executable.find(command.words().getFirst(), directory, environment);
      Executor executor = new LocalExecutor(supervisor, Site.IN_PLACE);
      Harness harness = new Harness(program, program, command.label(), executor, command::trial);
      progress.note("this runs your command in place, many times: " + command.label());
      LayoutResult result =
          new LayoutCycle(harness, binary(), supervisor, budget, environment, progress).run();
      new ChangeFolder(out).clear();
      return result;
    }
  }
}
