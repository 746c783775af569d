package dev.afina.cli;

import dev.afina.build.Target;
import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.cluster.Worker;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "worker",
    hidden = true,
    description = "What a job of `afina tune --on slurm` runs.")
final class WorkerCommand implements Action {
  @Parameters(index = "0", paramLabel = "FOLDER")
  private Path folder = Path.of("");

  @Parameters(index = "1", paramLabel = "JOB")
  private String job = "";

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    try (TerminalProgress progress = invocation.terminal().progress()) {
      Worker.serve(folder, job, invocation.environment(), progress, Target.class, Target::open);
    }
    return ExitStatus.FAILED;
  }
}
