package dev.afina.source.read;

import static java.util.stream.Collectors.partitioningBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What a search for sources sees of a folder, by name. It passes over what is hidden or unreadable,
 * linked folders, and Afina's own tuned copies.
 */
public record Folder(List<Path> files, List<Path> subfolders) {
  /** Lists {@code folder}, with the files for which {@code wanted} holds. */
  public static Folder list(Path folder, Predicate<Path> wanted) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      Map<Boolean, List<Path>> areFolders =
          entries
              .filter(entry -> !entry.getFileName().toString().startsWith("."))
              .filter(Files::isReadable)
              .sorted()
              .collect(
                  partitioningBy(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)));
      return new Folder(
          areFolders.getOrDefault(false, List.of()).stream()
              .filter(wanted.and(Files::isRegularFile))
              .toList(),
          areFolders.getOrDefault(true, List.of()).stream()
              .filter(inner -> !isOutFolder(inner))
              .toList());
    }
  }

  private static boolean isOutFolder(Path folder) {
    return Files.exists(folder.resolve("afina.patch"))
        && Files.exists(folder.resolve("changes.json"));
  }
}
