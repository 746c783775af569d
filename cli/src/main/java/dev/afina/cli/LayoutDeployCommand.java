package dev.afina.cli;

import dev.afina.cli.terminal.TerminalProgress;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.deploy.Deployment;
import dev.afina.layout.deploy.LauncherSource;
import dev.afina.layout.deploy.Refresh;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "deploy",
    customSynopsis = "afina layout deploy [OPTIONS] PROGRAM -o LAUNCHER [-- ARGS]",
    description = {
      "Make a launcher that runs the program's best binary so far, and profiles one run in N.",
      "`afina layout refresh` will check each new layout by running it here with ARGS. After a"
          + " rebuild, deploy again."
    },
    sortOptions = false,
    footerHeading = "%nExample:%n",
    footer = "  afina layout deploy build/app -o bin/app --every 50 -- test-input.txt")
final class LayoutDeployCommand implements Action {
  @Parameters(hidden = true, arity = "1..*", paramLabel = "PROGRAM")
  private List<String> words = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      required = true,
      paramLabel = "LAUNCHER",
      description = "Where to put it. Its binaries go into LAUNCHER.afina.")
  private Path output = Path.of("");

  @Option(
      names = "--every",
      paramLabel = "N",
      description = "Profile one run in so many (default: 20).")
  private int every = 20;

  @Option(
      names = "--shadow",
      description = "Profile a second run in the background. Its side effects happen twice.")
  private boolean shadow;

  @Mixin private IgnoreOption ignore = new IgnoreOption();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException {
    LauncherSource source = new LauncherSource(every, shadow);
    Path program = invocation.directory().resolve(words.getFirst());
    try (Supervisor supervisor = invocation.supervisor()) {
      Bolt bolt = Bolt.of(program, supervisor, invocation.environment());
      try (Deployment deployment =
          Deployment.prepare(invocation.directory().resolve(output), program)) {
        if (Files.exists(deployment.original())) {
          keepWaitingRuns(deployment, supervisor, invocation);
        }
        deployment.install(bolt, invocation.check(words, ignore.patterns()), source);
      }
    }
    invocation
        .terminal()
        .result(
            "Run %s in the program's place, and from time to time `afina layout refresh %1$s`."
                .formatted(Shell.quoted(output.toString())));
    return ExitStatus.DONE;
  }

  /** Their profiles can be read only with the build that is about to go. */
  private static void keepWaitingRuns(
      Deployment deployment, Supervisor supervisor, Invocation invocation) throws IOException {
    try (TerminalProgress progress = invocation.terminal().progress();
        HistoryFile history = invocation.history()) {
      new Refresh(
              deployment,
              Bolt.of(deployment.original(), supervisor, invocation.environment()),
              history,
              progress)
          .importRuns();
    }
  }
}
