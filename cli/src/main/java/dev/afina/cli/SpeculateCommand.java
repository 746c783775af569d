package dev.afina.cli;

import dev.afina.cli.report.Report;
import dev.afina.cli.terminal.Severity;
import dev.afina.exec.BadInput;
import dev.afina.exec.process.Foreground;
import dev.afina.exec.process.Supervisor;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.tuner.out.OutFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "speculate",
    customSynopsis = "afina speculate [OPTIONS] -- java ARGS",
    description = {
      "Run a Java program, and optimize its loop nests while it runs.",
      "Its input, output and exit status pass through."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  afina speculate -- java -jar app.jar",
      "  java \"-javaagent:$(afina jit agent)=mode=speculate\" -jar app.jar"
    })
final class SpeculateCommand implements Action {
  private static final Path TEXT = Path.of("speculation.txt");
  private static final int LOCK_ATTEMPTS = 20;
  private static final Duration LOCK_PAUSE = Duration.ofMillis(100);

  /** How versions are computed. */
  enum Scheduling {
    INCREMENTAL,
    ONCE
  }

  @Option(
      names = "--scheduling",
      paramLabel = "HOW",
      description =
          "incremental (the default) races several versions as they arrive; once computes a single"
              + " one, as Pluto would.")
  private Scheduling scheduling = Scheduling.INCREMENTAL;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Where the report goes (default: afina-out).")
  private Path out = OutFolder.USUAL;

  @Option(names = "--forget", description = "Neither use nor keep the winners of other runs.")
  private boolean forget;

  @Option(
      names = "--rehearse",
      description = "Run every version of every nest, however slow: for a check of the results.")
  private boolean rehearse;

  @Parameters(hidden = true, arity = "1..*", paramLabel = "java ARGS")
  private List<String> words = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    JavaCommand command = new JavaCommand(words, invocation.directory());
    // The agent would write over any file, and the out folder must not be locked for a whole run.
    Path temporary =
        Supervisor.usersTemporaryFolder(invocation.directory(), invocation.environment());
    Path staging = Files.createTempDirectory(temporary, "afina-speculation-");
    try {
      String agent =
          Installation.agent()
              .option(
                  "mode=speculate",
                  "scheduling=" + scheduling,
                  "remember=" + !forget,
                  "rehearse=" + rehearse,
                  "path=" + staging);
      return new ExitStatus(
          new Foreground(
                  command.with(List.of(agent)).words(),
                  invocation.directory(),
                  invocation.environment())
              .run());
    } finally {
      storeReport(staging, invocation);
    }
  }

  /** A report that cannot be stored stays in {@code staging}, and the program's status stands. */
  private void storeReport(Path staging, Invocation invocation)
      throws IOException, InterruptedException {
    List<Path> names =
        Stream.of(TEXT, Report.SPECULATION)
            .filter(name -> Files.exists(staging.resolve(name)))
            .toList();
    if (!names.isEmpty()) {
      try (OutFolder folder = lockSoon(invocation.directory().resolve(out))) {
        for (Path name : names) {
          folder.store(name, Files.readAllBytes(staging.resolve(name)));
        }
        OutOption.showWarnings(folder, invocation);
        if (invocation.terminal().isInteractive()) {
          invocation
              .terminal()
              .remark("afina: the report is in " + invocation.shown(folder.pathOf(TEXT)));
        }
      } catch (BadInput | IOException failure) {
        BadInput cause = Failures.inUsersTerms(failure);
        invocation
            .terminal()
            .report(
                Severity.WARNING,
                "the report is in " + staging + ": " + cause.getMessage(),
                cause.id());
        return;
      }
    }
    for (Path name : names) {
      Files.delete(staging.resolve(name));
    }
    Files.delete(staging);
  }

  /** Runs that end together take turns. */
  private static OutFolder lockSoon(Path folder) throws IOException, InterruptedException {
    for (int attempt = 1; ; attempt++) {
      try {
        return OutFolder.lock(folder, List.of());
      } catch (BadInput refusal) {
        if (attempt == LOCK_ATTEMPTS || !refusal.id().equals("out-folder-in-use")) {
          throw refusal;
        }
        Thread.sleep(LOCK_PAUSE);
      }
    }
  }
}
