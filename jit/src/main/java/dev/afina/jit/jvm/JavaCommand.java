package dev.afina.jit.jvm;

import dev.afina.exec.BadInput;
import dev.afina.exec.trial.InPlace;
import dev.afina.exec.trial.Trial;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** A command that starts a JVM. */
public record JavaCommand(List<String> words, InPlace place) {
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
    return new JavaCommand(longer, place);
  }

  /** Without the word that names {@code argumentFile}. */
  public JavaCommand without(Path argumentFile) {
    Predicate<String> namesIt =
        word ->
            word.startsWith("@")
                && directory().resolve(word.substring(1)).normalize().equals(argumentFile);
    return new JavaCommand(words.stream().filter(namesIt.negate()).toList(), place);
  }

  public Path directory() {
    return place.directory();
  }

  public Trial trial(double limitSeconds) {
    return place.trial(words, limitSeconds);
  }

  /** As a line for the shell. */
  @Override
  public String toString() {
    return place.line(words);
  }
}
