package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.reverseOrder;

import dev.afina.exec.AtomicWrite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * The latest changes that Afina made, so that each can be undone. An entry is named by its serial
 * number and by the folder in which the user made the change.
 *
 * @param folder Afina's own, away from the user's files
 */
public record Journal(Path folder) {
  private static final int ENTRIES_KEPT = 100;
  private static final int SERIAL_DIGITS = 12;
  private static final String ENTRY_NAME = "\\d{" + SERIAL_DIGITS + "}-[-0-9a-f]+\\.json";

  /** Applies {@code changes} for a user who works in {@code workingFolder}, and remembers them. */
  public ChangeResult apply(ChangeSet changes, Path workingFolder) throws IOException {
    // The entry comes first, so that what a crash leaves half done can be undone too.
    Path entry = add(changes, workingFolder);
    ChangeResult result = changes.apply();
    if (!(result instanceof ChangeResult.Written)) {
      Files.deleteIfExists(entry);
    }
    for (Path old : newestFirst().stream().skip(ENTRIES_KEPT).toList()) {
      Files.deleteIfExists(old);
    }
    return result;
  }

  /** Takes {@code changes} back, and forgets them unless that is blocked. */
  public ChangeResult undo(ChangeSet changes) throws IOException {
    ChangeResult result = changes.undo();
    if (!(result instanceof ChangeResult.Blocked)) {
      for (Path entry : newestFirst()) {
        if (ChangeFile.read(entry).equals(changes)) {
          Files.deleteIfExists(entry);
        }
      }
    }
    return result;
  }

  /** The last changes that were made from {@code workingFolder}, or to files inside it. */
  public Optional<ChangeSet> latest(Path workingFolder) throws IOException {
    Path inside = workingFolder.toRealPath();
    for (Path entry : newestFirst()) {
      ChangeSet changes = ChangeFile.read(entry);
      if (entry.toString().endsWith(suffix(workingFolder))
          || changes.changes().stream().anyMatch(change -> change.file().startsWith(inside))) {
        return Optional.of(changes);
      }
    }
    return Optional.empty();
  }

  private Path add(ChangeSet changes, Path workingFolder) throws IOException {
    // Entries hold the user's source, which others may have no right to read.
    Files.createDirectories(folder);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    long last = newestFirst().stream().findFirst().map(Journal::serialOf).orElse(0L);
    String serial = ("%0" + SERIAL_DIGITS + "d").formatted(last + 1);
    // Two runs at once may draw the same number.
    Path entry =
        folder.resolve(serial + "-" + ProcessHandle.current().pid() + suffix(workingFolder));
    AtomicWrite.write(entry, ChangeFile.encode(changes.root(), changes));
    return entry;
  }

  private static long serialOf(Path entry) {
    return Long.parseLong(entry.getFileName().toString().substring(0, SERIAL_DIGITS));
  }

  private static String suffix(Path workingFolder) throws IOException {
    return "-"
        + UUID.nameUUIDFromBytes(workingFolder.toRealPath().toString().getBytes(UTF_8))
        + ".json";
  }

  private List<Path> newestFirst() throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> files = Files.list(folder)) {
      return files
          .filter(file -> file.getFileName().toString().matches(ENTRY_NAME))
          .sorted(reverseOrder())
          .toList();
    }
  }
}
