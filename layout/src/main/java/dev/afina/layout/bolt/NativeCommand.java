package dev.afina.layout.bolt;

import dev.afina.exec.process.Shell;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A program's name and arguments, which any copy of it can be run with.
 *
 * @param input the file that it reads as its standard input, if any
 * @param ignored regular expressions; a line of output in which one is found is not compared
 */
public record NativeCommand(
    List<String> words, Path directory, Optional<Path> input, List<String> ignored) {
  /** What the runtime for huge pages says on stderr when it fails. */
  public static final Pattern ALARM = Pattern.compile("\\[hugify]");

  public NativeCommand {
    words = List.copyOf(words);
  }

  /** The copy gets the name that the user typed, since a program may print that, or go by it. */
  public List<String> wordsFor(Path binary) {
    return Stream.concat(
            Stream.of("bash", "-c", "exec -a \"$0\" \"$@\"", words.getFirst(), binary.toString()),
            words.stream().skip(1))
        .toList();
  }

  /** The runs of {@code binary} under this name. A good one exits with {@code status}. */
  public Workload workload(Path binary, int status) {
    return new Workload(
        directory, List.of(Run.of(wordsFor(binary), ignored, status)), Optional.of(binary), false);
  }

  /** The text by which the history lists a run. */
  public String label() {
    return Shell.line(words) + input.map(file -> " < " + Shell.quoted(file.toString())).orElse("");
  }
}
