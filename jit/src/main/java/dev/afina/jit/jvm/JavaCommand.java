package dev.afina.jit.jvm;

import dev.afina.exec.BadInput;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A command that starts a JVM in {@code directory}. */
public record JavaCommand(List<String> words, Path directory) {
  public JavaCommand {
    words = List.copyOf(words);
    if (!startsJava(words)) {
      throw new BadInput("usage", "the command must begin with `java`, or a path that ends in it");
    }
  }

  public static boolean startsJava(List<String> words) {
    return !words.isEmpty() && Run.of(words, List.of(), 0).startsJava();
  }

  /** With {@code options} before the user's own, which therefore stand. */
  public JavaCommand with(List<String> options) {
    List<String> longer = new ArrayList<>(words);
    longer.addAll(1, options);
    return new JavaCommand(longer, directory);
  }

  /** Its good runs exit with {@code status}. */
  public Workload workload(int status) {
    return new Workload(
        directory, List.of(Run.of(words, List.of(), status)), Optional.empty(), false);
  }
}
