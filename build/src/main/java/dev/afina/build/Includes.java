package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Follows what sources and build files include. It heeds no conditions, since a variant may be
 * compiled under others than the original.
 */
final class Includes {
  /** Anything larger is data, whatever its name. */
  static final long LARGEST_BYTES = 32 << 20;

  private static final Pattern NAME =
      Pattern.compile(
          """
          ^ \\h*+ [\\#-]? \\h*+ include (?:_next)? \\h*+ ["'<] ([^"'>\\n]++)
          | ^ -? include \\h++ (\\S++)
          | ["<] ([\\w./+-]{1,200} \\. (?:h|inc|def)) [">]
          """,
          Pattern.COMMENTS | Pattern.MULTILINE | Pattern.CASE_INSENSITIVE);

  private Includes() {}

  /** What {@code text} includes, or may include by way of a macro. */
  static List<String> namedIn(String text) {
    return NAME.matcher(text.replaceFirst("^\u00ef\u00bb\u00bf", ""))
        .results()
        .flatMap(match -> Stream.of(match.group(1), match.group(2), match.group(3)))
        .filter(name -> name != null && name.indexOf('\0') < 0)
        .map(name -> new String(name.getBytes(ISO_8859_1), UTF_8))
        .toList();
  }

  /**
   * The readable ones of {@code files} and of all that they lead to.
   *
   * @param lookup gives the paths that a name may stand for in a file
   */
  static Set<Path> closure(Collection<Path> files, BiFunction<String, Path, List<Path>> lookup)
      throws IOException {
    Set<Path> found = new TreeSet<>();
    Deque<Path> pending = new ArrayDeque<>(files);
    while (!pending.isEmpty()) {
      Path file = pending.remove();
      if (!found.contains(file)
          && Files.isRegularFile(file)
          && Files.isReadable(file)
          && Files.size(file) <= LARGEST_BYTES) {
        found.add(file);
        for (String name : namedIn(Files.readString(file, ISO_8859_1))) {
          pending.addAll(lookup.apply(name, file));
        }
      }
    }
    return found;
  }
}
