package dev.afina.exec.process;

import dev.afina.exec.BadInput;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a command line as a POSIX shell does, but expands nothing. */
public final class ShellWords {
  private static final Pattern PIECE =
      Pattern.compile(
          "(?<blank>\\s+)|'(?<single>[^']*+)'|\"(?<double>(?:[^\"\\\\]++|\\\\.)*+)\""
              + "|\\\\(?<escaped>.)|(?<plain>[^\\s'\"\\\\]+)",
          Pattern.DOTALL);

  private ShellWords() {}

  public static List<String> split(String line) {
    List<String> words = new ArrayList<>();
    Matcher piece = PIECE.matcher(line);
    boolean inWord = false;
    for (int at = 0; at < line.length(); at = piece.end()) {
      if (!piece.region(at, line.length()).lookingAt()) {
        throw new BadInput("open-quote", "a quote or an escape is left open in: " + line);
      }
      boolean blank = piece.group("blank") != null;
      if (!blank) {
        words.add((inWord ? words.removeLast() : "") + unquoted(piece));
      }
      inWord = !blank;
    }
    return List.copyOf(words);
  }

  private static String unquoted(Matcher piece) {
    if (piece.group("double") != null) {
      return piece.group("double").replaceAll("\\\\([\"\\\\$`])", "$1");
    }
    if (piece.group("single") != null) {
      return piece.group("single");
    }
    return piece.group("escaped") != null ? piece.group("escaped") : piece.group("plain");
  }
}
