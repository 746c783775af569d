package dev.afina.cli;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.sandbox.Confinement;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The option of the commands that build or try the user's program. */
final class SandboxOption {
  @Option(
      names = "--unconfined",
      description =
          "Do without the sandbox: work in a copy, from which an absolute path leads to the real"
              + " file.")
  private boolean unconfined;

  boolean isGiven() {
    return unconfined;
  }

  BuildContext context(
      Invocation invocation, Supervisor supervisor, Budget budget, Progress progress, Path out)
      throws IOException {
    Confinement confinement =
        unconfined
            ? Confinement.unconfined(supervisor)
            : Confinement.best(supervisor, invocation.environment());
    return new BuildContext(
        supervisor, confinement, budget, progress, invocation.environment(), out);
  }

  /** For a command that has no budget and no out folder of its own. */
  BuildContext context(Invocation invocation, Supervisor supervisor, Progress progress)
      throws IOException {
    return context(
        invocation,
        supervisor,
        Budget.startingNow(Optional.empty()),
        progress,
        invocation.directory().resolve(OutFolder.USUAL));
  }
}
