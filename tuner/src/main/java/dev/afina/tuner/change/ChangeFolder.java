package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** A {@link ChangeSet} in the out folder: afina.patch, the copies in src/, and changes.json. */
public record ChangeFolder(Path folder) {
  public Path patch() {
    return folder.resolve("afina.patch");
  }

  /** Where the new contents of one of {@code changes} stand. */
  public Path copyOf(ChangeSet changes, FileChange change) {
    return folder.resolve("src").resolve(changes.nameOf(change));
  }

  private Path manifest() {
    return folder.resolve("changes.json");
  }

  /** Stores {@code changes} in place of any earlier ones. */
  public void write(ChangeSet changes) throws IOException {
    clear();
    for (FileChange change : changes.changes()) {
      Path copy = copyOf(changes, change);
      if (Files.exists(copy, NOFOLLOW_LINKS)) {
        throw new BadInput(
            "out-folder-in-use",
            "a tuned copy would replace %s, which Afina did not write; choose another --out"
                .formatted(copy));
      }
    }
    Path home = Files.createDirectories(folder).toRealPath();
    // A project that is moved or copied with its out folder must not point back at the old place.
    Path root = home.startsWith(changes.root()) ? home.relativize(changes.root()) : changes.root();
    // The manifest comes first, since it is what tells the next run that the rest is Afina's.
    AtomicWrite.write(manifest(), ChangeFile.encode(root, changes));
    AtomicWrite.write(patch(), changes.patch());
    for (FileChange change : changes.changes()) {
      Path copy = copyOf(changes, change);
      Files.createDirectories(copy.getParent());
      AtomicWrite.write(copy, change.after().getBytes(ISO_8859_1));
    }
  }

  /** Empty if the folder holds no changes. */
  public Optional<ChangeSet> read() throws IOException {
    return Files.exists(manifest()) ? Optional.of(ChangeFile.read(manifest())) : Optional.empty();
  }

  /** Deletes what {@link #write} wrote, and nothing else. */
  public void clear() throws IOException {
    Optional<ChangeSet> earlier = read();
    if (earlier.isEmpty()) {
      return;
    }
    for (FileChange change : earlier.get().changes()) {
      Path copy = copyOf(earlier.get(), change);
      Files.deleteIfExists(copy);
      deleteEmptyFoldersAbove(copy);
    }
    Files.deleteIfExists(patch());
    Files.delete(manifest());
  }

  /** Stops at the out folder at the latest, which still holds the manifest. */
  private static void deleteEmptyFoldersAbove(Path file) throws IOException {
    for (Path above = file.getParent();
        above != null && isEmpty(above);
        above = above.getParent()) {
      Files.delete(above);
    }
  }

  private static boolean isEmpty(Path path) throws IOException {
    if (!Files.isDirectory(path, NOFOLLOW_LINKS)) {
      return false;
    }
    try (Stream<Path> entries = Files.list(path)) {
      return entries.findAny().isEmpty();
    }
  }
}
