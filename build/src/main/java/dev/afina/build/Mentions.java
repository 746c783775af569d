package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the user's files that a text names, which a program or its build may then open. */
final class Mentions {
  private static final Pattern STRING = Pattern.compile("\"([^\"\\n]{1,250})\"|'([^'\\n]{1,250})'");
  private static final Pattern UPWARD_PATH =
      Pattern.compile("(?:(?<=-[IL])|(?<![\\w./]))(?:\\.\\./)+\\w[\\w./+-]*");
  private static final List<String> DEVICES = List.of("/dev", "/proc", "/sys");

  private Mentions() {}

  /** The relative paths that string constants in {@code source} may be. */
  static List<Path> inStrings(String source, Path directory) {
    return STRING
        .matcher(source)
        .results()
        .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)))
        .map(text -> new String(text.getBytes(ISO_8859_1), UTF_8).strip())
        .filter(text -> !text.startsWith("/") && text.chars().anyMatch(Character::isLetterOrDigit))
        .distinct()
        .flatMap(text -> resolve(text, directory).stream())
        .toList();
  }

  /** The paths in a command or build file that lead up out of {@code directory}. */
  static List<Path> upward(String text, Path directory) {
    return UPWARD_PATH
        .matcher(text)
        .results()
        .flatMap(match -> resolve(match.group(), directory).stream())
        .toList();
  }

  /** The path that {@code word} would be, if its folder exists and it is no device. */
  static Optional<Path> resolve(String word, Path directory) {
    try {
      Path path = directory.resolve(word).normalize();
      Path parent = path.getParent();
      boolean usable =
          parent != null
              && Files.isDirectory(parent)
              && DEVICES.stream().noneMatch(path::startsWith);
      return usable ? Optional.of(path) : Optional.empty();
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }
}
