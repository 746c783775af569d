package dev.afina.exec;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.SYNC;
import static java.nio.file.StandardOpenOption.TRUNCATE_EXISTING;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * New contents that wait in a draft beside their file, and then replace it in one step. The file
 * keeps its owner and permissions, and a link to it stays a link.
 */
public final class AtomicWrite implements AutoCloseable {
  private final Path file;
  private final @Nullable Path draft;

  private AtomicWrite(Path file, @Nullable Path draft) {
    this.file = file;
    this.draft = draft;
  }

  /** Creates or replaces {@code file}. */
  public static void write(Path file, byte[] contents) throws IOException {
    try (AtomicWrite write = prepare(file, contents)) {
      write.commit();
    }
  }

  /** Writes the draft, which {@link #commit} then puts in place. */
  public static AtomicWrite prepare(Path named, byte[] contents) throws IOException {
    boolean exists = Files.exists(named);
    Path file = exists ? named.toRealPath() : named.toAbsolutePath();
    String prefix = "." + file.getFileName() + ".afina-draft-";
    deleteDraftsLeftByACrash(file.resolveSibling("."), prefix);
    Path draft = file.resolveSibling(prefix + ProcessHandle.current().pid());
    try {
      if (exists) {
        Files.copy(file, draft, COPY_ATTRIBUTES);
      }
      Files.write(draft, contents, CREATE, WRITE, TRUNCATE_EXISTING, SYNC);
    } catch (IOException failure) {
      Files.deleteIfExists(draft);
      throw failure;
    }
    return new AtomicWrite(file, draft);
  }

  /** One whose {@link #commit} deletes {@code file}. */
  public static AtomicWrite deleting(Path file) {
    return new AtomicWrite(file, null);
  }

  private static void deleteDraftsLeftByACrash(Path folder, String prefix) throws IOException {
    try (DirectoryStream<Path> drafts =
        Files.newDirectoryStream(
            folder, path -> path.getFileName().toString().startsWith(prefix))) {
      for (Path draft : drafts) {
        Files.deleteIfExists(draft);
      }
    }
  }

  public void commit() throws IOException {
    if (draft == null) {
      Files.delete(file);
    } else {
      Files.move(draft, file, ATOMIC_MOVE);
    }
  }

  @Override
  public void close() throws IOException {
    if (draft != null) {
      Files.deleteIfExists(draft);
    }
  }
}
