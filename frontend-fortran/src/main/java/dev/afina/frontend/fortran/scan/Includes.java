package dev.afina.frontend.fortran.scan;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Replaces each {@code include} line with the statements of its file. */
final class Includes {
  private static final Pattern INCLUDE = Pattern.compile("(?i)include(['\"])([^\\x00]+)\\1");
  private static final int MOST_FILES = 10_000;
  private static final int DEEPEST = 8;

  private final Dialect dialect;
  private final List<Path> filesRead = new ArrayList<>();

  Includes(Dialect dialect) {
    this.dialect = dialect;
  }

  /** An {@code include} line whose file cannot be found stays among the statements. */
  List<Statement> statements(List<Line> lines, int depth) throws IOException {
    List<Statement> all = new ArrayList<>();
    for (Statement statement : dialect.statements(lines)) {
      Optional<Path> file = depth < DEEPEST ? includedFile(statement) : Optional.empty();
      if (file.isEmpty() || filesRead.size() >= MOST_FILES) {
        all.add(statement);
        continue;
      }
      filesRead.add(file.get());
      String text = Files.readString(file.get(), StandardCharsets.ISO_8859_1);
      statements(Line.split(text), depth + 1)
          .forEach(inner -> all.add(inner.includedAt(statement)));
    }
    return all;
  }

  static boolean isInclude(Statement statement) {
    return INCLUDE.matcher(statement.text()).matches();
  }

  List<Path> filesRead() {
    return filesRead;
  }

  private Optional<Path> includedFile(Statement statement) {
    Matcher include = INCLUDE.matcher(statement.text());
    return include.matches()
        ? find(include.group(2), dialect.includeDirectories().stream())
        : Optional.empty();
  }

  /** The file called {@code name} in the first of {@code directories} that has one. */
  static Optional<Path> find(String name, Stream<Path> directories) {
    try {
      return directories
          .map(directory -> directory.resolve(name).normalize())
          .filter(path -> Files.isRegularFile(path) && Files.isReadable(path))
          .findFirst();
    } catch (InvalidPathException notAFileName) {
      return Optional.empty();
    }
  }
}
