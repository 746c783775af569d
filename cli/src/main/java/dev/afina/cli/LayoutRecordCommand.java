package dev.afina.cli;

import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Supervisor;
import dev.afina.layout.bolt.Bolt;
import dev.afina.layout.bolt.Executable;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.layout.bolt.Recorder;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    customSynopsis = "afina layout record -- ./PROGRAM ARGS",
    description = {
      "Run an instrumented copy of a program once, and add its profile to the history.",
      "Its input and output pass through."
    },
    footerHeading = "%nExample:%n",
    footer = "  afina layout record -- ./app monday.txt")
final class LayoutRecordCommand implements Action {
  @Parameters(hidden = true, arity = "1..*", paramLabel = "PROGRAM")
  private List<String> words = new ArrayList<>();

  @Override
  public ExitStatus run(Invocation invocation) throws IOException, InterruptedException {
    Path program =
        Executable.find(words.getFirst(), invocation.directory(), invocation.environment());
    try (Supervisor supervisor = invocation.supervisor();
        HistoryFile history = invocation.history()) {
      Bolt bolt = Bolt.of(program, supervisor, invocation.environment());
      NativeCommand command =
          new NativeCommand(words, invocation.directory(), Optional.empty(), List.of());
      Ending ending = new Recorder(bolt, history).record(command, invocation.environment());
      invocation
          .terminal()
          .remark(
              "afina: the run %s, and its profile is in the history".formatted(ending.phrase()));
    }
    return ExitStatus.DONE;
  }
}
