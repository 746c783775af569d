package dev.afina.exec.sandbox;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;

/** The folder that holds the files of snapshots. No name is used twice. */
final class SnapshotStore {
  private final Path folder;
  private final AtomicLong count = new AtomicLong();

  SnapshotStore(Path parent) throws IOException {
    folder = Files.createDirectory(parent.resolve("store"));
  }

  /** Moves {@code file} here. Afina must be able to read it, whatever mode a command gave it. */
  Path take(Path file) throws IOException {
    if (!Files.isSymbolicLink(file) && !Files.isReadable(file)) {
      FileTrees.setMode(file, FileStatus.of(file).mode() | 0400);
    }
    return Files.move(file, newPath());
  }

  Path linkTo(Path target) throws IOException {
    return Files.createSymbolicLink(newPath(), target);
  }

  private Path newPath() {
    return folder.resolve(Long.toString(count.getAndIncrement()));
  }
}
