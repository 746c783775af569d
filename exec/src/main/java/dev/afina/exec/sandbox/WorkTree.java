package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A copy of the inputs. Its top stands for the root of the file system, which lets a relative path
 * lead out of a project. Going from one snapshot to another copies only the files that differ.
 */
final class WorkTree {
  private final Path top;
  private final Path scratch;
  private final SnapshotStore store;
  private final Map<Path, Copy> copies = new HashMap<>();
  private final NavigableSet<Path> folders = new TreeSet<>();

  /** A file of the tree, and how it looked when it was equal to {@code original}. */
  private record Copy(Path original, FileStatus status) {}

  WorkTree(Path parent, Path scratch, SnapshotStore store) throws IOException {
    top = Files.createDirectory(parent.resolve("tree"));
    this.scratch = scratch;
    this.store = store;
  }

  Path top() {
    return top;
  }

  Path copyOf(Path path) {
    return FilePaths.under(top, path);
  }

  /** Makes the tree hold what {@code wanted} does, and nothing else. A folder displaces a file. */
  synchronized void restore(Snapshot wanted) throws IOException {
    Set<Path> needed = new HashSet<>();
    Stream.concat(
            wanted.folders().stream(), wanted.files().keySet().stream().map(FilePaths::parent))
        .distinct()
        .flatMap(FilePaths::upFrom)
        .forEach(needed::add);
    needed.remove(FilePaths.ROOT);
    for (Map.Entry<Path, Copy> copy : Map.copyOf(copies).entrySet()) {
      Path file = copy.getKey();
      if (!copy.getValue().original().equals(wanted.files().get(file)) || needed.contains(file)) {
        Files.delete(copyOf(file));
        copies.remove(file);
      }
    }
    for (Path folder : List.copyOf(folders).reversed()) {
      if (!needed.contains(folder)) {
        Files.delete(copyOf(folder));
        folders.remove(folder);
      }
    }
    List<Path> made = needed.stream().filter(it -> !folders.contains(it)).sorted().toList();
    for (Path folder : made) {
      Files.createDirectory(copyOf(folder));
      folders.add(folder);
    }
    for (Map.Entry<Path, Path> file : wanted.files().entrySet()) {
      if (!copies.containsKey(file.getKey()) && !needed.contains(file.getKey())) {
        bringIn(file.getKey(), file.getValue());
      }
    }
    for (Path folder : made) {
      FileStatus users = FileStatus.ifPresent(folder).filter(FileStatus::isFolder).orElse(null);
      if (users != null) {
        Files.setLastModifiedTime(copyOf(folder), users.modified());
        FileTrees.setMode(copyOf(folder), users.mode() | FileStatus.OWNER);
      }
    }
  }

  private void bringIn(Path file, Path original) throws IOException {
    boolean users = !original.startsWith(scratch);
    // A file of the user's may have gone since it was listed, as those in /tmp do.
    if (users && !Files.exists(original, NOFOLLOW_LINKS)) {
      return;
    }
    Path copy = copyOf(file);
    FileTrees.copy(original, copy);
    FileStatus status = FileStatus.of(copy);
    // An object file from the future would look newer to make than any changed source.
    if (users && status.isRegular() && status.modified().toInstant().isAfter(Instant.now())) {
      Files.setLastModifiedTime(copy, FileTime.from(Instant.now().minusSeconds(1)));
      status = FileStatus.of(copy);
    }
    copies.put(file, new Copy(original, status));
  }

  /** What has changed since {@link #restore}. The changed files move to the store. */
  synchronized Snapshot takeChanges() throws IOException {
    Map<Path, FileStatus> found = new HashMap<>();
    list(FilePaths.ROOT, FileStatus.of(top), found);
    Set<Path> deleted = new HashSet<>();
    folders.stream()
        .filter(folder -> !found.containsKey(folder) || !found.get(folder).isFolder())
        .forEach(deleted::add);
    copies.keySet().stream()
        .filter(file -> !found.containsKey(file) || found.get(file).isFolder())
        .forEach(deleted::add);
    folders.removeAll(deleted);
    copies.keySet().removeAll(deleted);
    Map<Path, Path> written = new HashMap<>();
    Set<Path> made = new HashSet<>();
    for (Map.Entry<Path, FileStatus> entry : found.entrySet()) {
      Path path = entry.getKey();
      Copy known = copies.get(path);
      if (entry.getValue().isFolder()) {
        if (folders.add(path)) {
          made.add(path);
        }
      } else if (known == null || !known.status().equals(entry.getValue())) {
        written.put(path, store.take(copyOf(path)));
        copies.remove(path);
      }
    }
    return new Snapshot(written, made, Set.copyOf(FilePaths.outermost(deleted)));
  }

  /** Pipes and sockets are no results, and are removed on the way. */
  private void list(Path folder, FileStatus status, Map<Path, FileStatus> found)
      throws IOException {
    for (Path copy : FileTrees.unlock(copyOf(folder), status)) {
      Path path = folder.resolve(copy.getFileName());
      FileStatus entry = FileStatus.of(copy);
      if (entry.isFolder()) {
        list(path, entry, found);
      } else if (!entry.isRegular() && !entry.isLink()) {
        Files.delete(copy);
        continue;
      }
      found.put(path, entry);
    }
  }
}
