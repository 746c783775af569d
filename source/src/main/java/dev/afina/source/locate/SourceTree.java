package dev.afina.source.locate;

import dev.afina.source.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Lists the C and Fortran files in folders. Hidden files and folders are passed over. */
public final class SourceTree {
  private SourceTree() {}

  /** The sources in {@code folder} and below, by name, without Afina's own tuned copies. */
  public static List<Path> under(Path folder) throws IOException {
    List<Path> sources = new ArrayList<>();
    for (Path entry : visibleEntries(folder)) {
      if (isSource(entry)) {
        sources.add(entry);
      } else if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS) && !isOutFolder(entry)) {
        sources.addAll(under(entry));
      }
    }
    return List.copyOf(sources);
  }

  /** The files that may define modules for {@code file}: those among {@code named} or beside it. */
  public static List<Path> companions(Path file, List<Path> named) throws IOException {
    if (!isFortran(file)) {
      return List.of();
    }
    Path itself = file.toAbsolutePath().normalize();
    return Stream.concat(named.stream(), visibleEntries(file.resolveSibling(".")).stream())
        .filter(other -> isFortran(other) && Files.isRegularFile(other))
        .map(other -> other.toAbsolutePath().normalize())
        .filter(other -> !other.equals(itself))
        .distinct()
        .toList();
  }

  private static List<Path> visibleEntries(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries
          .filter(entry -> !entry.getFileName().toString().startsWith("."))
          .filter(Files::isReadable)
          .sorted()
          .toList();
    }
  }

  private static boolean isSource(Path path) {
    return Language.find(path).isPresent() && Files.isRegularFile(path);
  }

  private static boolean isFortran(Path path) {
    return Language.find(path).filter(Language.FORTRAN::equals).isPresent();
  }

  private static boolean isOutFolder(Path folder) {
    return Files.exists(folder.resolve("afina.patch"))
        && Files.exists(folder.resolve("changes.json"));
  }
}
