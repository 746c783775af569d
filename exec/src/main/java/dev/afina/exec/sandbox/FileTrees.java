package dev.afina.exec.sandbox;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Operations on trees of files that {@link Files} lacks. */
public final class FileTrees {
  private static final int BLOCK_BYTES = 64 << 10;

  private FileTrees() {}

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

  /** Makes a hard link, or a copy where the file system allows none. */
  public static void linkOrCopy(Path from, Path to) throws IOException {
    try {
      Files.createLink(to, from);
    } catch (FileSystemException noLink) {
      copy(from, to);
    }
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
