package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.runner.BuildContext;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.TreeMap;

/** Makes the stored files of snapshots, with the times that a build system is to see. */
final class SourceStore {
  private final Path folder;
  private int count;

  SourceStore(BuildContext context) throws IOException {
    folder = context.supervisor().newFolder("frozen");
  }

  /** A copy of each file, as old as the file. */
  Map<Path, Path> freeze(Collection<Path> files) throws IOException {
    Map<Path, Path> copies = new TreeMap<>();
    for (Path file : files) {
      Path copy = Files.copy(file, next(), StandardCopyOption.COPY_ATTRIBUTES);
      // A file from the future would look newer to make than any changed source.
      if (Files.getLastModifiedTime(copy).toInstant().isAfter(Instant.now())) {
        Files.setLastModifiedTime(copy, FileTime.from(Instant.now().minusSeconds(1)));
      }
      copies.put(file, copy);
    }
    return copies;
  }

  /** A copy that is newer than all that has been built. */
  Path touched(Path file) throws IOException {
    return Files.setLastModifiedTime(Files.copy(file, next()), FileTime.from(Instant.now()));
  }

  /** The same for a new text. */
  Path written(String text) throws IOException {
    return Files.setLastModifiedTime(
        Files.writeString(next(), text, ISO_8859_1), FileTime.from(Instant.now()));
  }

  private Path next() {
    return folder.resolve(Integer.toString(count++));
  }
}
