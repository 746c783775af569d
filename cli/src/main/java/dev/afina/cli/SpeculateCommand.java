package dev.afina.cli;

import dev.afina.exec.process.Foreground;
import dev.afina.jit.jvm.JavaCommand;
import dev.afina.tuner.result.ResultFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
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
  private Path out = ResultFolder.USUAL;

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
    Path folder = invocation.directory().resolve(out);
    String agent =
        Installation.agent()
            .option(
                "mode=speculate",
                "scheduling=" + scheduling,
                "remember=" + !forget,
                "rehearse=" + rehearse,
                "path=" + folder);
    JavaCommand command = new JavaCommand(words, invocation.directory()).with(List.of(agent));
    int status =
        new Foreground(command.words(), invocation.directory(), invocation.environment()).run();
    if (invocation.terminal().isInteractive()) {
      invocation
          .terminal()
          .remark("afina: the report is in " + invocation.shown(folder.resolve("speculation.txt")));
    }
    return new ExitStatus(status);
  }
}
