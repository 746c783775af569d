package dev.afina.cli;

import dev.afina.cli.terminal.Terminal;
import dev.afina.core.change.Journal;
import dev.afina.core.history.History;
import dev.afina.core.history.HistoryFile;
import dev.afina.core.process.Supervisor;
import dev.afina.core.workload.ProjectFile;
import dev.afina.jit.jvm.JavaCommand;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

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
  Path project() {
    return Stream.iterate(directory, Objects::nonNull, Path::getParent)
        .filter(folder -> Files.isRegularFile(folder.resolve(ProjectFile.NAME)))
        .findFirst()
        .orElse(directory);
  }

  /** As it was before the launcher chose a locale for Afina itself. */
  Map<String, String> usersEnvironment() {
    Map<String, String> own = new HashMap<>(environment);
    String locale = System.getProperty("afina.locale");
    if (locale != null) {
      own.compute("LC_ALL", (_, _) -> locale.isEmpty() ? null : locale);
    }
    return own;
  }

  /** Each run of it reads Afina's own input, if that is a file and so can be read again. */
  JavaCommand java(List<String> words) throws IOException {
    Path standardInput = Path.of("/dev/stdin");
    return new JavaCommand(
        words,
        directory,
        Files.isRegularFile(standardInput)
            ? Optional.of(standardInput.toRealPath())
            : Optional.empty());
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
    return path.startsWith(directory) ? directory.relativize(path) : path;
  }
}
