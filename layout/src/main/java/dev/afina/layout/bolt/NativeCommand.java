package dev.afina.layout.bolt;

import dev.afina.exec.trial.InPlace;
import dev.afina.exec.trial.Trial;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A program's name and arguments, which any copy of it can be run with. */
public record NativeCommand(List<String> words, InPlace place) {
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

  /** Its limit is still to be set. */
  public Trial trial(Path binary) {
    return place.trial(wordsFor(binary), 0);
  }

  /** By which the history lists a run. */
  public String label() {
    return place.line(words);
  }
}
