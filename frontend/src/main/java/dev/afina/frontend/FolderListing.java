package dev.afina.frontend;

import static java.util.stream.Collectors.partitioningBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The files and subfolders of a folder, sorted by name, for a search for sources. It leaves out
 * hidden and unreadable entries, linked folders, and Afina's own out folders.
 */
public record FolderListing(List<Path> files, List<Path> subfolders) {
  private static final List<String> PROJECT_MARKS = List.of("afina.toml", "fpm.toml", ".git");

  /** A larger tree is no project, but something like a home folder under version control. */
  private static final int MOST_FOLDERS = 5000;

  /** Lists a folder, perhaps from a cache. */
  public interface Lister {
    FolderListing list(Path folder) throws IOException;
  }

  /**
   * All folders of the project around {@code home}. Its root is the nearest folder with one of
   * {@link #PROJECT_MARKS}, or else {@code working}.
   */
  public static List<Path> ofProject(Path home, Path working, Lister lister) throws IOException {
    Optional<Path> root =
        Stream.iterate(home, Objects::nonNull, Path::getParent)
            .filter(folder -> PROJECT_MARKS.stream().map(folder::resolve).anyMatch(Files::exists))
            .findFirst()
            .or(() -> Optional.of(working).filter(home::startsWith));
    List<Path> folders = new ArrayList<>(root.stream().toList());
    for (int next = 0; next < folders.size(); next++) {
      folders.addAll(lister.list(folders.get(next)).subfolders());
      if (folders.size() > MOST_FOLDERS) {
        return List.of();
      }
    }
    return folders;
  }

  /** Lists {@code folder}, with the files for which {@code wanted} holds. */
  public static FolderListing list(Path folder, Predicate<Path> wanted) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      Map<Boolean, List<Path>> areFolders =
          entries
              .filter(entry -> !entry.getFileName().toString().startsWith("."))
              .filter(Files::isReadable)
              .sorted()
              .collect(
                  partitioningBy(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)));
      return new FolderListing(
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
