package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** Operations on paths and trees of files that {@link Files} lacks. */
final class FileTrees {
  static final Path ROOT = Path.of("/");
  private static final int BLOCK_BYTES = 64 << 10;
  private static final int LINKS_IN_A_ROW = 8;

  private FileTrees() {}

  /** The root is its own parent. */
  static Path parent(Path path) {
    return requireNonNullElse(path.getParent(), path);
  }

  /** The path, and then each folder above it. */
  static Stream<Path> upFrom(Path path) {
    return Stream.iterate(path, Objects::nonNull, Path::getParent);
  }

  /** Where {@code path} is in a tree whose {@code top} stands for the root. */
  static Path under(Path top, Path path) {
    return path.getNameCount() == 0 ? top : top.resolve(path.subpath(0, path.getNameCount()));
  }

  /** Those of {@code paths} that are not inside another, in order. */
  static List<Path> outermost(Collection<Path> paths) {
    Set<Path> all = Set.copyOf(paths);
    return all.stream()
        .filter(path -> upFrom(path).skip(1).noneMatch(all::contains))
        .sorted()
        .toList();
  }

  /** The path without links, even if it leads to a file that does not exist. */
  static Path real(Path path) {
    return real(path, LINKS_IN_A_ROW);
  }

  private static Path real(Path path, int linksLeft) {
    try {
      return path.toRealPath();
    } catch (IOException missing) {
      Path parent = path.getParent();
      Path last = parent == null ? path : real(parent, linksLeft).resolve(path.getFileName());
      try {
        return linksLeft == 0
            ? last
            : real(last.resolveSibling(Files.readSymbolicLink(last)), linksLeft - 1);
      } catch (IOException noLink) {
        return last.normalize();
      }
    }
  }

  /** At most {@code limit} entries of a folder of the user's, and none if it cannot be read. */
  static List<Path> entries(Path folder, int limit) {
    try (Stream<Path> listing = Files.list(folder)) {
      return listing.limit(limit).sorted().toList();
    } catch (IOException | UncheckedIOException unreadable) {
      return List.of();
    }
  }

  /** The entries of a folder in the scratch folder, which a command may have made unreadable. */
  static List<Path> unlock(Path folder, FileStatus status) throws IOException {
    if ((status.mode() & FileStatus.OWNER) != FileStatus.OWNER) {
      setMode(folder, status.mode() | FileStatus.OWNER);
    }
    try (Stream<Path> listing = Files.list(folder)) {
      return listing.toList();
    }
  }

  static void delete(Path path) throws IOException {
    FileStatus status = FileStatus.of(path);
    if (status.isFolder()) {
      for (Path entry : unlock(path, status)) {
        delete(entry);
      }
    }
    Files.delete(path);
  }

  static void setMode(Path path, int mode) throws IOException {
    Files.setAttribute(path, "unix:mode", mode & FileStatus.PERMISSIONS);
  }

  /** Copies a file or a link with its mode and time. Blocks of zeros become holes. */
  static void copy(Path from, Path to) throws IOException {
    FileStatus status = FileStatus.of(from);
    if (status.size() <= BLOCK_BYTES) {
      Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, NOFOLLOW_LINKS);
      return;
    }
    byte[] block = new byte[BLOCK_BYTES];
    byte[] zeros = new byte[BLOCK_BYTES];
    try (InputStream source = Files.newInputStream(from);
        RandomAccessFile target = new RandomAccessFile(to.toFile(), "rw")) {
      long length = 0;
      for (int count; (count = source.readNBytes(block, 0, BLOCK_BYTES)) > 0; length += count) {
        if (!Arrays.equals(block, 0, count, zeros, 0, count)) {
          target.seek(length);
          target.write(block, 0, count);
        }
      }
      target.setLength(length);
    }
    Files.setLastModifiedTime(to, status.modified());
    setMode(to, status.mode());
  }
}
