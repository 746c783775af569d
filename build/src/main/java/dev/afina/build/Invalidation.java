package dev.afina.build;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/**
 * Makes a build system take files for out of date. Closing it puts back all that the build has not
 * made again.
 */
final class Invalidation implements AutoCloseable {
  private static final FileTime LONG_AGO = FileTime.from(Instant.EPOCH);

  private final Path spare;
  private final Map<Path, Change> times = new HashMap<>();
  private final Map<Path, Path> hidden = new HashMap<>();

  private record Change(FileTime from, FileTime to) {}

  /** Hidden files wait in the folder {@code spare}. */
  Invalidation(Path spare) {
    this.spare = spare;
  }

  /** Makes an output of the build older than all its inputs. */
  void age(Path output) throws IOException {
    if (Files.isRegularFile(output, NOFOLLOW_LINKS)) {
      setTime(output, LONG_AGO);
    }
  }

  /** The same for good. */
  static void outdate(Path output) throws IOException {
    if (Files.isRegularFile(output, NOFOLLOW_LINKS)) {
      Files.setLastModifiedTime(output, LONG_AGO);
    }
  }

  /** Makes a source newer than all outputs. */
  void touch(Path source) throws IOException {
    setTime(source, FileTime.from(Instant.now()));
  }

  private void setTime(Path file, FileTime time) throws IOException {
    FileTime before = Files.getLastModifiedTime(file);
    try {
      Files.setLastModifiedTime(file, time);
    } catch (FileSystemException _) {
      // It is another user's. The check after the build tells whether that mattered.
      return;
    }
    times.put(file, new Change(before, Files.getLastModifiedTime(file)));
  }

  /** Whether the file is there, and was written since it was aged. */
  boolean isFresh(Path output) throws IOException {
    return Files.exists(output) && !Files.getLastModifiedTime(output).equals(LONG_AGO);
  }

  /** For a build that does not go by times, as fpm does not. */
  void hideIfStillOld(Path output) throws IOException {
    if (times.containsKey(output) && Files.exists(output) && !isFresh(output)) {
      hidden.put(output, Files.move(output, spare.resolve(Integer.toString(hidden.size()))));
    }
  }

  @Override
  public void close() throws IOException {
    for (Map.Entry<Path, Path> file : hidden.entrySet()) {
      if (!Files.exists(file.getKey(), NOFOLLOW_LINKS)
          && Files.isDirectory(file.getKey().resolveSibling("."))) {
        Files.move(file.getValue(), file.getKey());
      }
    }
    for (Map.Entry<Path, Change> file : times.entrySet()) {
      if (Files.exists(file.getKey())
          && Files.getLastModifiedTime(file.getKey()).equals(file.getValue().to())) {
        Files.setLastModifiedTime(file.getKey(), file.getValue().from());
      }
    }
  }
}
