package dev.afina.cli;

import dev.afina.jit.learn.Example;
import dev.afina.jit.train.TrainingLog;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of the commands that read the history's training rows. */
final class RowOptions {
  @Option(
      names = "--programs",
      paramLabel = "NAME",
      split = ",",
      description = "Take the rows of these programs only.")
  private List<String> programs = new ArrayList<>();

  List<Example> rows(Invocation invocation) throws IOException {
    try (HistoryFile history = invocation.history()) {
      return TrainingLog.in(history).examplesOf(programs);
    }
  }
}
