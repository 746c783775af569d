package dev.afina.frontend.fortran.scan;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The lines of a file in all branches of its conditionals, with each header in place of its {@code
 * #include}. In this package, a "position" is an index into this list.
 */
final class FlattenedSource {
  private static final Pattern INCLUDE = Pattern.compile("#\\s*include\\s*[\"<]([^\">]+)[\">].*");
  private static final Pattern QUOTED_OR_COMMENT =
      Pattern.compile("(?s)'[^'\\n]*+'?|\"[^\"\\n]*+\"?|(/\\*.*?\\*/)");
  private static final int MOST_LINES = 2_000_000;

  private final List<Path> directories;
  private final List<Line> lines = new ArrayList<>();
  private final Set<Path> headers = new LinkedHashSet<>();
  private final Deque<Path> open = new ArrayDeque<>();

  private FlattenedSource(List<Path> directories) {
    this.directories = directories;
  }

  /** The {@code #include} of a header that is not found stays among the lines. */
  static FlattenedSource of(String text, Dialect dialect) throws IOException {
    FlattenedSource flattened = new FlattenedSource(dialect.includeDirectories());
    flattened.add(text, OptionalInt.empty());
    return flattened;
  }

  List<Line> lines() {
    return lines;
  }

  Set<Path> headers() {
    return headers;
  }

  /** The file that {@code line} names, if it is an {@code #include} of the plain kind. */
  static Optional<String> headerOf(Line line) {
    return Optional.of(INCLUDE.matcher(line.text()))
        .filter(Matcher::matches)
        .map(include -> include.group(1));
  }

  private void add(String text, OptionalInt includedAt) throws IOException {
    Provenance provenance = includedAt.isPresent() ? Provenance.INCLUDED : Provenance.WRITTEN;
    List<Line> own = Line.split(withoutComments(text));
    int next = 0;
    while (next < own.size()) {
      int index = includedAt.orElse(next);
      StringBuilder joined = new StringBuilder(own.get(next++).text());
      while (!joined.isEmpty() && joined.charAt(joined.length() - 1) == '\\' && next < own.size()) {
        joined.deleteCharAt(joined.length() - 1).append(own.get(next++).text());
      }
      Line line = new Line(joined.toString(), index, provenance);
      Optional<Path> header = headerOf(line).flatMap(this::find);
      if (header.isEmpty() || lines.size() > MOST_LINES) {
        lines.add(line);
      } else if (!open.contains(header.get())) {
        headers.add(header.get());
        open.push(header.get());
        add(Files.readString(header.get(), StandardCharsets.ISO_8859_1), OptionalInt.of(index));
        open.pop();
      }
    }
  }

  /** Removes C comments, as the preprocessor does in Fortran too. */
  private static String withoutComments(String text) {
    return !text.contains("/*")
        ? text
        : QUOTED_OR_COMMENT
            .matcher(text)
            .replaceAll(
                found -> found.group(1) == null ? "$0" : found.group().replaceAll("[^\n]", ""));
  }

  private Optional<Path> find(String name) {
    Stream<Path> beside = open.stream().limit(1).map(header -> header.resolveSibling(""));
    return Includes.find(name, Stream.concat(beside, directories.stream()));
  }
}
