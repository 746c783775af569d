package dev.afina.exec.process;

import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Goes between the words of a command and a line for {@code sh}. */
public final class Shell {
  private static final Pattern PLAIN = Pattern.compile("[\\w@%+=:,./-]+");

  private Shell() {}

  /** The command that runs {@code line}. */
  public static List<String> running(String line) {
    return List.of("sh", "-c", line);
  }

  /** The line in which each of {@code words} stays one word of plain text. */
  public static String line(List<String> words) {
    return words.stream().map(Shell::quoted).collect(Collectors.joining(" "));
  }

  public static String quoted(String word) {
    return PLAIN.matcher(word).matches() ? word : "'" + word.replace("'", "'\\''") + "'";
  }

  /** The word that starts the program {@code file}, and not one on PATH. */
  public static String path(Path file) {
    return quoted(file.getParent() == null ? "./" + file : file.toString());
  }
}
