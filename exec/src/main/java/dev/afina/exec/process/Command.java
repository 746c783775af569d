package dev.afina.exec.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A child process to run.
 *
 * @param environment what is added to Afina's own
 * @param input the file that it reads as its standard input
 * @param output the file that takes its standard output
 * @param errors the file that takes its standard error; it may be the same one
 */
public record Command(
    List<String> words,
    Path directory,
    Map<String, String> environment,
    Path input,
    Path output,
    Path errors,
    double limitSeconds) {

  public static final Path NO_INPUT = Path.of("/dev/null");

  /** One whose input is empty. */
  public Command(
      List<String> words,
      Path directory,
      Map<String, String> environment,
      Path output,
      Path errors,
      double limitSeconds) {
    this(words, directory, environment, NO_INPUT, output, errors, limitSeconds);
  }

  public Command {
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
  }

  /** Another command with the same streams and limit. */
  public Command with(List<String> words, Path directory, Map<String, String> environment) {
    return new Command(words, directory, environment, input, output, errors, limitSeconds);
  }
}
