package dev.afina.exec.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.afina.exec.FilePaths;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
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

  public static Snapshot of(Map<Path, Path> files) {
    return new Snapshot(files, Set.of(), Set.of());
  }

  /** The folders above {@code file} come into being with it. */
  public Snapshot with(Path file, Path stored) {
    return then(of(Map.of(file, stored)));
  }

  public Snapshot withFolders(Set<Path> paths) {
    return then(new Snapshot(Map.of(), paths, Set.of()));
  }

  public Snapshot without(Set<Path> paths) {
    return then(new Snapshot(Map.of(), Set.of(), paths));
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

  boolean deletes(Path path) {
    return !deleted.isEmpty() && FilePaths.upFrom(path).anyMatch(deleted::contains);
  }

  /** The same changes at other paths. Where two files meet, the one that has not moved stays. */
  Snapshot renamed(UnaryOperator<Path> rename) {
    Map<Path, Path> moved = new HashMap<>();
    files.forEach((file, stored) ->
        moved.merge(
            rename.apply(file),
            stored,
            (other, _) -> files.getOrDefault(rename.apply(file), other)));
    return new Snapshot(
        moved,
        folders.stream().map(rename).collect(toSet()),
        deleted.stream().map(rename).collect(toSet()));
  }

  /** Each path that it says something about. */
  Stream<Path> paths() {
    return Stream.of(files.keySet(), folders, deleted).flatMap(Set::stream);
  }

  Snapshot filtered(Predicate<Path> keep) {
    Map<Path, Path> kept = new HashMap<>(files);
    kept.keySet().removeIf(keep.negate());
    return new Snapshot(
        kept,
        folders.stream().filter(keep).collect(toSet()),
        deleted.stream().filter(keep).collect(toSet()));
  }
}
