package dev.afina.tuner.out;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A POSIX lock on an empty file in a folder, which the kernel releases when the process dies. It is
 * also released when this process closes any other descriptor of that file, so nothing may read it.
 */
final class FolderLock implements AutoCloseable {
  private static final String NAME = ".afina-lock";

  private final Path file;
  private final @Nullable FileChannel channel;

  private FolderLock(Path file, @Nullable FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  /** Locks {@code folder}. Of one that is read-only, it only checks that nobody holds it. */
  static FolderLock acquire(Path folder) throws IOException {
    Path file = folder.resolve(NAME);
    while (true) {
      try {
        if (Files.isWritable(folder)) {
          createIfMissing(file);
        } else if (!Files.exists(file)) {
          return new FolderLock(file, null);
        }
        Object identity = identityOf(file);
        // Another user's lock file can only be opened for reading, which allows a shared lock.
        boolean shared = !Files.isWritable(file);
        FileChannel channel = FileChannel.open(file, shared ? READ : WRITE, NOFOLLOW_LINKS);
        boolean held = false;
        try {
          lock(channel, shared, folder);
          // The last holder deletes the file, and a lock on a deleted file keeps nobody out.
          held = Objects.equals(identity, identityOf(file));
        } finally {
          if (!held) {
            channel.close();
          }
        }
        if (held) {
          return new FolderLock(file, channel);
        }
      } catch (NoSuchFileException _) {
        Files.createDirectories(folder);
      }
    }
  }

  private static void createIfMissing(Path file) throws IOException {
    try {
      Files.createFile(file);
    } catch (FileAlreadyExistsException _) {
      if (Files.isSymbolicLink(file) || Files.size(file) > 0) {
        throw new BadInput(
            "out-folder-in-use", file + " is not Afina's lock; choose another --out");
      }
    }
  }

  private static @Nullable Object identityOf(Path file) throws IOException {
    return Files.readAttributes(file, BasicFileAttributes.class, NOFOLLOW_LINKS).fileKey();
  }

  private static void lock(FileChannel channel, boolean shared, Path folder) {
    boolean taken;
    try {
      taken = channel.tryLock(0, Long.MAX_VALUE, shared) == null;
    } catch (OverlappingFileLockException _) {
      taken = true;
    } catch (IOException _) {
      // Some file systems, such as Lustre without `flock`, have no locks.
      taken = false;
    }
    if (taken) {
      throw new BadInput(
          "out-folder-in-use",
          "another Afina is using " + folder + "; wait for it to end, or choose another --out");
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      if (channel != null && Files.isWritable(file.resolveSibling("."))) {
        Files.deleteIfExists(file);
      }
    }
  }
}
