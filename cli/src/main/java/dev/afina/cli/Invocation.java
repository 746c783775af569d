package dev.afina.cli;

import dev.afina.cli.terminal.Terminal;
import dev.afina.exec.FilePaths;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.workload.ProjectFile;
import dev.afina.layout.bolt.NativeCommand;
import dev.afina.tuner.change.Journal;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.HistoryFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * All that a command knows of the process around it.
 *
 * @param directory the working folder, as an absolute path
 */
record Invocation(
    Path directory, Map<String, String> environment, InputStream input, Terminal terminal) {

  /** The same, as if it had been started in {@code folder}. */
  Invocation in(Path folder) {
    return new Invocation(folder, environment, input, terminal);
  }

  /** The closest folder upwards that has an afina.toml, or else the working folder. */
  Path project() throws IOException {
    return ProjectFile.rootAbove(directory).orElse(directory);
  }

  /**
   * {@code words} as the check of a deployment. Its input must be a file, which can be read on a
   * later day.
   */
  NativeCommand check(List<String> words, List<String> ignored) throws IOException {
    if (StandardInput.isPipe()) {
      terminal.remark(
          "afina: a pipe cannot be read twice, so the runs get no input; to give them some, use `<"
              + " FILE`");
    }
    return new NativeCommand(words, directory, StandardInput.file(), ignored);
  }

  Supervisor supervisor() throws IOException {
    return Supervisor.inTemporaryFolder(directory, environment);
  }

  HistoryFile history() {
    return new HistoryFile(History.folder(environment));
  }

  Journal journal() {
    return new Journal(History.folder(environment).resolve("undo"));
  }

  /** How messages name {@code path}: from the working folder, if it lies inside. */
  Path shown(Path path) {
    return FilePaths.relativeIfInside(directory, path);
  }
}
