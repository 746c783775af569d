package dev.afina.exec.trial;

import dev.afina.exec.process.Shell;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Run;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * How a command runs that has no project to copy.
 *
 * @param directory as an absolute path
 * @param input the file that it reads as its standard input, if any
 * @param ignored regular expressions; a line of output in which one is found is not compared
 */
public record InPlace(Path directory, Optional<Path> input, List<String> ignored) {
  public InPlace {
    ignored = List.copyOf(ignored);
  }

  public static InPlace in(Path directory) {
    return new InPlace(directory, Optional.empty(), List.of());
  }

  /** The command takes the shell's process, so that its memory is metered. */
  public Trial trial(List<String> words, double limitSeconds) {
    Run run = new Run("exec " + line(words), ".", Map.of(), List.of(), ignored);
    return new Trial(
        Snapshot.EMPTY, directory.toString(), List.of(run), Map.of(), limitSeconds, true);
  }

  /** For the shell. */
  public String line(List<String> words) {
    return Shell.line(words) + input.map(file -> " < " + Shell.quoted(file.toString())).orElse("");
  }
}
