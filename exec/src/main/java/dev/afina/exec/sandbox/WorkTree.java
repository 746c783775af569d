package dev.afina.exec.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The one place where programs are built and run, so that every version sees the same paths. It
 * stands for the root of the file system, which lets a relative path lead out of a project.
 *
 * <p>Going from one {@link Snapshot} to another copies only the files that differ.
 */
public final class WorkTree implements Site {
  private final Path top;
  private final Path store;
  private final Map<String, Copy> copies = new HashMap<>();
  private int storedCount;
  private long copyingNanos;

  /** A file of the tree, and how it looked when it was equal to {@code original}. */
  private record Copy(String original, long size, FileTime modified) {
    static Copy of(String original, Path file) throws IOException {
      BasicFileAttributes attributes =
          Files.readAttributes(file, BasicFileAttributes.class, LinkOption.NOFOLLOW_LINKS);
      return new Copy(original, attributes.size(), attributes.lastModifiedTime());
    }
  }

  public WorkTree(Path scratch) throws IOException {
    top = Files.createDirectory(scratch.resolve("tree"));
    store = Files.createDirectory(scratch.resolve("store"));
  }

  /** What a snapshot calls the copy of the user's {@code path}. */
  public static String nameOf(Path path) {
    return path.toAbsolutePath().normalize().toString().substring(1);
  }

  /** Where the copy of the user's {@code path} is. */
  @Override
  public Path copyOf(Path path) {
    return top.resolve(nameOf(path));
  }

  /** {@code text}, with the paths that lead into the tree made the user's again. */
  @Override
  public String inUsersTerms(String text) {
    return text.replace(top.toString(), "");
  }

  /** Makes the tree hold what {@code wanted} does, and nothing else. */
  @Override
  public void restore(Snapshot wanted) throws IOException {
    Set<String> kept = new HashSet<>();
    for (String name : names().reversed()) {
      Path path = top.resolve(name);
      boolean right =
          Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)
              ? wanted.folders().contains(name)
              : unchangedOriginal(name)
                  .filter(from -> from.equals(wanted.files().get(name)))
                  .isPresent();
      if (right) {
        kept.add(name);
      } else {
        Files.delete(path);
      }
    }
    copies.keySet().retainAll(kept);
    for (String folder : wanted.folders()) {
      if (!kept.contains(folder)) {
        Files.createDirectories(top.resolve(folder));
      }
    }
    for (Map.Entry<String, String> file : wanted.files().entrySet()) {
      if (!kept.contains(file.getKey())) {
        bringIn(file.getKey(), Path.of(file.getValue()));
      }
    }
  }

  /** All the time that has gone into copying files into the tree. */
  public double copyingSeconds() {
    return copyingNanos / 1e9;
  }

  /** The tree as it is now. */
  public Snapshot snapshot() throws IOException {
    Set<String> folders = new HashSet<>();
    Map<String, String> files = new HashMap<>();
    for (String name : names()) {
      if (Files.isDirectory(top.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
        folders.add(name);
      } else {
        Optional<String> original = unchangedOriginal(name);
        files.put(name, original.isPresent() ? original.get() : keep(name));
      }
    }
    return new Snapshot(folders, files);
  }

  private void bringIn(String name, Path original) throws IOException {
    Path file = top.resolve(name);
    // A file of the user's may have gone since it was listed, as those in /tmp do.
    if (!Files.exists(original, LinkOption.NOFOLLOW_LINKS)) {
      return;
    }
    long start = System.nanoTime();
    Files.copy(original, file, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    copyingNanos += System.nanoTime() - start;
    if (!Files.isSymbolicLink(file)) {
      file.toFile().setWritable(true);
      // An object file from the future would look newer to make than any changed source.
      if (Files.getLastModifiedTime(file).toInstant().isAfter(Instant.now())) {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(1)));
      }
    }
    copies.put(name, Copy.of(original.toString(), file));
  }

  private String keep(String name) throws IOException {
    Path file = top.resolve(name);
    Path stored = store.resolve(Integer.toString(storedCount++));
    Files.copy(file, stored, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
    copies.put(name, Copy.of(stored.toString(), file));
    return stored.toString();
  }

  private Optional<String> unchangedOriginal(String name) throws IOException {
    Copy copy = copies.get(name);
    return copy != null && copy.equals(Copy.of(copy.original(), top.resolve(name)))
        ? Optional.of(copy.original())
        : Optional.empty();
  }

  /** All that the tree holds, each folder before its contents. */
  private List<String> names() throws IOException {
    try (Stream<Path> paths = Files.walk(top)) {
      return paths.skip(1).map(path -> top.relativize(path).toString()).toList();
    }
  }
}
