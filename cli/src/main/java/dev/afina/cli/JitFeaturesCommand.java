package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.jit.scan.ClassPath;
import dev.afina.jit.scan.FeatureTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "features",
    description = "Print the features and nano-patterns of each method, as CSV.",
    footerHeading = "%nExample:%n",
    footer = "  afina jit features app.jar build/classes > features.csv")
final class JitFeaturesCommand implements Action {
  @Parameters(
      arity = "1..*",
      paramLabel = "CLASSPATH",
      description = "Jars, class folders or class files, singly or joined by colons.")
  private List<String> paths = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    try (TerminalProgress progress = invocation.terminal().progress()) {
      ClassPath classes = ClassPath.named(paths, invocation.directory());
      FeatureTable.print(classes, invocation.terminal()::result, progress);
    }
    return ExitStatus.DONE;
  }
}
