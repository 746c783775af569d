package dev.afina.exec.runner;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.afina.exec.process.ShellWords;
import dev.afina.exec.workload.Run;
import dev.afina.exec.workload.Workload;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the user's files that a text names, which a program or its build may then open. */
public final class PathMentions {
  private static final Pattern STRING = Pattern.compile("\"([^\"\\n]{1,250})\"|'([^'\\n]{1,250})'");
  private static final Pattern UPWARD_PATH =
      Pattern.compile("(?:(?<=-[IL])|(?<![\\w./]))(?:\\.\\./)+\\w[\\w./+-]*");
  private static final Pattern ABSOLUTE_PATH =
      Pattern.compile("(?:(?<=-[IL])|(?<![\\w./-]))/[^\\s\\x00'\":,;&|<>()]+");
  private static final Pattern SYSTEM =
      Pattern.compile("/(dev|proc|sys|etc|(usr/)?(s?bin|lib(32|64|exec)?|share|include))(/.*)?");

  private PathMentions() {}

  /** The relative paths that string constants in {@code source} may be. */
  public static List<Path> inStrings(String source, Path directory) {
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
  public static List<Path> upward(String text, Path directory) {
    return UPWARD_PATH
        .matcher(text)
        .results()
        .flatMap(match -> resolve(match.group(), directory).stream())
        .toList();
  }

  /** The absolute paths in a command, as far as they have no blank. */
  public static List<Path> absolute(String text) {
    return ABSOLUTE_PATH.matcher(text).results().map(match -> Path.of(match.group())).toList();
  }

  /** The paths that the arguments and variables of the runs may be, whole or in a list. */
  public static List<Path> inRuns(Workload workload) {
    List<Path> paths = new ArrayList<>();
    for (Run run : workload.runs()) {
      Path directory = workload.root().resolve(run.directory());
      Stream<String> lines =
          Stream.concat(
              Stream.of(run.command()),
              Stream.ofNullable(run.service())
                  .flatMap(service -> Stream.of(service.ready(), service.load())));
      Stream.concat(
              lines
                  .flatMap(line -> run.withCommand(line).words().stream())
                  .map(PathMentions::unquoted),
              run.environment().values().stream())
          .flatMap(word -> Stream.concat(Stream.of(word), Stream.of(word.split("[=:,]|^@", -1))))
          .filter(word -> !word.isEmpty() && !isUsedInPlace(word, run))
          .flatMap(word -> resolve(word.replaceFirst("(?<=/)\\*$", ""), directory).stream())
          .forEach(paths::add);
    }
    return paths.stream().distinct().toList();
  }

  /** What cannot be written needs no copy, and a tool such as java would not work as one. */
  private static boolean isUsedInPlace(String word, Run run) {
    File file = new File(word);
    boolean isTool =
        word.equals(unquoted(run.programWord()))
            || (word.contains("/bin/") && file.isFile() && file.canExecute());
    return file.isAbsolute() && file.exists() && (isTool || !file.canWrite());
  }

  /** One of {@link Run#words} as the program gets it, if it has nothing to expand. */
  static String unquoted(String word) {
    return String.join("", ShellWords.split(word));
  }

  /** Whether {@code path} is a device or part of the system, of which no copy is made. */
  static boolean isSystem(Path path) {
    return SYSTEM.matcher(path.toString()).matches();
  }

  /** The path that {@code word} would be, if its folder exists and is not the system's. */
  public static Optional<Path> resolve(String word, Path directory) {
    try {
      Path path = directory.resolve(word).normalize();
      Path parent = path.getParent();
      boolean usable = parent != null && Files.isDirectory(parent) && !isSystem(path);
      return usable ? Optional.of(path) : Optional.empty();
    } catch (InvalidPathException notAPath) {
      return Optional.empty();
    }
  }
}
