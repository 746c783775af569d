package dev.afina.tuner.account;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.FilePaths;
import dev.afina.exec.profile.Frame;
import dev.afina.exec.runner.Program;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The user's source files, as the account needs them.
 *
 * @param directory from which paths are shown
 * @param frozen the copy of each file from the start of the tuning
 * @param changeable those that Afina may change
 */
public record Sources(Path root, Path directory, Map<Path, Path> frozen, Set<Path> changeable) {
  public static Sources of(Program program, Path directory) {
    return new Sources(
        program.workload().root(), directory, program.frozen(), program.flags().keySet());
  }

  /** False for the system's headers, whose inlined code counts for its caller. */
  boolean isUsers(Frame frame) {
    Path file = Path.of(frame.file());
    return file.startsWith(root) || frozen.containsKey(file) || changeable.contains(file);
  }

  String shown(String file) {
    return FilePaths.relativeIfInside(directory, Path.of(file)).toString();
  }

  String place(String file, int line) {
    return shown(file) + ":" + line;
  }

  Optional<List<String>> linesOf(String file) {
    Path copy = frozen.get(Path.of(file));
    try {
      return copy == null ? Optional.empty() : Optional.of(Files.readAllLines(copy, ISO_8859_1));
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
