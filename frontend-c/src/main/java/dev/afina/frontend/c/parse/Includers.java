package dev.afina.frontend.c.parse;

import dev.afina.frontend.FileCache;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the C files that include a given file of their folder. Thread-safe. */
public final class Includers {
  private static final Pattern INCLUDE =
      Pattern.compile("(?m)^[ \\t]*#[ \\t]*include[ \\t]*\"(?:\\./)?([^\"/\\n]+)\"");

  private final FileCache<Set<String>> includedNames = new FileCache<>();

  /** One translation unit for each {@code #include} of {@code file} in a C file of its folder. */
  public List<UnitText> of(SourceFile file, Path directory) throws IOException {
    return around(new UnitText(file, UnitText.of(file).location(directory), file.text(), 0));
  }

  /** As {@link #of}, for a text that may itself be the result of an inclusion. */
  public List<UnitText> around(UnitText inner) throws IOException {
    String name = inner.path().getFileName().toString();
    List<UnitText> units = new ArrayList<>();
    for (Path sibling : filesIncluding(inner.path())) {
      String text = Files.readString(sibling, StandardCharsets.ISO_8859_1);
      INCLUDE
          .matcher(text)
          .results()
          .filter(include -> include.group(1).equals(name))
          .map(include ->
              new UnitText(
                  inner.file(),
                  sibling,
                  text.substring(0, include.start())
                      + HeaderProvider.withoutByteOrderMark(inner.text())
                      + "\n"
                      + text.substring(include.end()),
                  include.start() + inner.start()))
          .forEach(units::add);
    }
    return units;
  }

  /** The C files of its folder that include {@code path}, by name. */
  public List<Path> filesIncluding(Path path) throws IOException {
    List<Path> including = new ArrayList<>();
    for (Path sibling : siblingsOf(path)) {
      if (includedBy(sibling).contains(path.getFileName().toString())) {
        including.add(sibling);
      }
    }
    return including;
  }

  /** The names of the files that {@code source} includes from its own folder. */
  public Set<String> includedBy(Path source) throws IOException {
    return includedNames.get(source, () -> namesIn(source));
  }

  /** The other C files in the folder of {@code path}. */
  public static List<Path> siblingsOf(Path path) throws IOException {
    Path folder = path.resolveSibling(".");
    if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> entry.toString().endsWith(".c") && !entry.endsWith(path.getFileName()))
          .filter(entry -> Files.isRegularFile(entry) && Files.isReadable(entry))
          .sorted()
          .toList();
    }
  }

  private static Set<String> namesIn(Path source) throws IOException {
    return INCLUDE
        .matcher(Files.readString(source, StandardCharsets.ISO_8859_1))
        .results()
        .map(include -> include.group(1))
        .collect(Collectors.toSet());
  }
}
