package dev.afina.cli;

import dev.afina.layout.deploy.Deployment;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "restore",
    description = "Give a launcher back the binary that it ran before. Doing it again undoes that.",
    footerHeading = "%nExample:%n",
    footer = "  afina layout restore bin/app")
final class LayoutRestoreCommand implements Action {
  @Parameters(paramLabel = "LAUNCHER", description = "From `afina layout deploy`.")
  private Path launcher = Path.of("");

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (Deployment deployment = Deployment.open(invocation.directory().resolve(launcher))) {
      if (!deployment.restore()) {
        invocation.terminal().remark("afina: " + launcher + " has run no other binary");
        return ExitStatus.REFUSED;
      }
    }
    invocation.terminal().result(launcher + " runs its previous binary again.");
    return ExitStatus.DONE;
  }
}
