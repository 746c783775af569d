package dev.afina.exec.process;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * A child process to run. Its input is empty.
 *
 * @param environment what is added to Afina's own
 * @param output the file that takes its standard output
 * @param errors the file that takes its standard error; it may be the same one
 */
public record Command(
    List<String> words,
    Path directory,
    Map<String, String> environment,
    Path output,
    Path errors,
    double limitSeconds) {

  public Command {
    words = List.copyOf(words);
    environment = Map.copyOf(environment);
  }
}
