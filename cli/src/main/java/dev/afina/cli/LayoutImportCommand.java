package dev.afina.cli;

import dev.afina.exec.BadInput;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.ProfileImporter;
import dev.afina.layout.store.Recording;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "import",
    description = "Add BOLT's profiles of a program to the history, each as one run.",
    footerHeading = "%nExample:%n",
    footer = "  afina layout import app monday.fdata tuesday.yaml")
final class LayoutImportCommand implements Action {
  @Parameters(
      index = "0",
      paramLabel = "PROGRAM",
      description = "The executable that was profiled.")
  private Path program = Path.of("");

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "PROFILE",
      description = "In .fdata or YAML format, the oldest first.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--seconds",
      paramLabel = "S",
      description = "How long each run took (default: the mean so far).")
  private @Nullable Double seconds;

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    if (seconds != null && !(seconds >= 0 && Double.isFinite(seconds))) {
      throw new BadInput("usage", "--seconds must be 0 or more");
    }
    OptionalDouble time = seconds == null ? OptionalDouble.empty() : OptionalDouble.of(seconds);
    try (Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      Bolt bolt =
          Bolt.of(invocation.directory().resolve(program), supervisor, invocation.environment());
      for (Path file : files) {
        Recording run =
            new Recording(
                file.toString(),
                time,
                new ProfileImporter(bolt).ofFile(invocation.directory().resolve(file)));
        bolt.program().profileStore(history).add(run);
        invocation
            .terminal()
            .result(
                "%s: %d functions, %d edges"
                    .formatted(file, run.profile().shapes().size(), run.profile().counts().size()));
      }
    }
    return ExitStatus.DONE;
  }
}
