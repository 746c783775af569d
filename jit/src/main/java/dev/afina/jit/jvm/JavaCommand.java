package dev.afina.jit.jvm;

import dev.afina.core.BadInput;
import dev.afina.core.process.Shell;
import dev.afina.core.scratch.Snapshot;
import dev.afina.core.trial.Trial;
import dev.afina.core.workload.Run;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * A command that starts a JVM.
 *
 * @param directory where it runs, as an absolute path
 * @param input the file that it reads as its standard input, if any
 */
public record JavaCommand(List<String> words, Path directory, Optional<Path> input) {
  public JavaCommand {
    words = List.copyOf(words);
    if (!startsJava(words)) {
      throw new BadInput("usage", "the command must begin with `java`, or a path that ends in it");
    }
  }

  public static boolean startsJava(List<String> words) {
    return !words.isEmpty() && words.getFirst().endsWith("java");
  }

  /** With {@code options} before the user's own, which therefore stand. */
  public JavaCommand with(List<String> options) {
    List<String> longer = new ArrayList<>(words);
    longer.addAll(1, options);
    return new JavaCommand(longer, directory, input);
  }

  /** Without the word that names {@code argumentFile}. */
  public JavaCommand without(Path argumentFile) {
    Predicate<String> namesIt =
        word ->
            word.startsWith("@")
                && directory.resolve(word.substring(1)).normalize().equals(argumentFile);
    return new JavaCommand(words.stream().filter(namesIt.negate()).toList(), directory, input);
  }

  /** A run in place, in which the JVM takes the shell's process, so that its memory is metered. */
  public Trial trial(double limitSeconds) {
    return new Trial(
        Snapshot.EMPTY,
        directory.toString(),
        List.of(Run.of("exec " + this)),
        Map.of(),
        limitSeconds,
        true);
  }

  /** As a line for the shell. */
  @Override
  public String toString() {
    return Shell.line(words) + input.map(file -> " < " + Shell.quoted(file.toString())).orElse("");
  }
}
