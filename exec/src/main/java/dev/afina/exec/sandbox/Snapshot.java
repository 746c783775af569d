package dev.afina.exec.sandbox;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A state of the file system, as its differences from the user's files. Paths are the user's, and
 * absolute.
 *
 * @param files where each new or changed file is stored, with its mode and time. A stored file
 *     never changes, and a stored symbolic link stands for that link.
 * @param folders those that are new
 * @param deleted files and folders of the user's that are gone, with all inside them but for {@code
 *     files} and {@code folders}
 */
public record Snapshot(Map<Path, Path> files, Set<Path> folders, Set<Path> deleted) {
  public static final Snapshot EMPTY = new Snapshot(Map.of(), Set.of(), Set.of());

  public Snapshot {
    files = Map.copyOf(files);
    folders = Set.copyOf(folders);
    deleted = Set.copyOf(deleted);
  }

  /** The folders above {@code file} come into being with it. */
  public Snapshot with(Path file, Path stored) {
    return then(new Snapshot(Map.of(file, stored), Set.of(), Set.of()));
  }

  public Snapshot without(Path path) {
    return then(new Snapshot(Map.of(), Set.of(), Set.of(path)));
  }

  /** This state after {@code later} changes. */
  public Snapshot then(Snapshot later) {
    Map<Path, Path> allFiles = new HashMap<>(files);
    allFiles.keySet().removeIf(later::deletes);
    allFiles.putAll(later.files);
    Set<Path> allFolders = new HashSet<>(folders);
    allFolders.removeIf(later::deletes);
    allFolders.addAll(later.folders);
    Set<Path> allDeleted = new HashSet<>(deleted);
    allDeleted.addAll(later.deleted);
    return new Snapshot(allFiles, allFolders, allDeleted);
  }

  /** Where Afina itself can read what {@code file} holds in this state. It may not exist. */
  public Optional<Path> contentOf(Path file) {
    return Optional.ofNullable(files.get(file))
        .or(() -> Optional.of(file).filter(_ -> !deletes(file)));
  }

  private boolean deletes(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent).anyMatch(deleted::contains);
  }
}
