package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.attribute.PosixFilePermission.OWNER_WRITE;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Writes several files, all or none. It keeps no log: each file is at all times wholly in its old
 * state or in its new one, so a second run sees what a crash left to do.
 */
final class Transaction {
  private Transaction() {}

  static ChangeResult run(List<FileChange> changes) throws IOException {
    List<FileChange> pending = new ArrayList<>();
    for (FileChange change : changes) {
      if (!holds(change.file(), change.after())) {
        pending.add(change);
      }
    }
    if (pending.isEmpty()) {
      return new ChangeResult.AlreadyDone();
    }
    List<Conflict> conflicts = conflicts(pending);
    return conflicts.isEmpty() ? write(pending) : new ChangeResult.Blocked(conflicts);
  }

  private static ChangeResult write(List<FileChange> changes) throws IOException {
    List<AtomicWrite> drafts = new ArrayList<>();
    try {
      for (FileChange change : changes) {
        drafts.add(prepare(change.file(), change.after()));
      }
      // Writing the drafts took long enough for an editor to have saved.
      List<Conflict> conflicts = conflicts(changes);
      if (!conflicts.isEmpty()) {
        return new ChangeResult.Blocked(conflicts);
      }
      commit(drafts, changes);
      return new ChangeResult.Written(changes.stream().map(FileChange::file).toList());
    } finally {
      for (AtomicWrite draft : drafts) {
        draft.close();
      }
    }
  }

  private static AtomicWrite prepare(Path file, String contents) throws IOException {
    if (contents.equals(FileChange.ABSENT)) {
      return AtomicWrite.deleting(file);
    }
    Files.createDirectories(FilePaths.parent(file));
    return AtomicWrite.prepare(file, contents.getBytes(ISO_8859_1));
  }

  private static void commit(List<AtomicWrite> drafts, List<FileChange> changes)
      throws IOException {
    for (int index = 0; index < drafts.size(); index++) {
      try {
        drafts.get(index).commit();
      } catch (IOException failure) {
        for (FileChange done : changes.subList(0, index)) {
          try (AtomicWrite back = prepare(done.file(), done.before())) {
            back.commit();
          }
        }
        throw failure;
      }
    }
  }

  private static List<Conflict> conflicts(List<FileChange> changes) throws IOException {
    List<Conflict> conflicts = new ArrayList<>();
    for (FileChange change : changes) {
      conflict(change).ifPresent(kind -> conflicts.add(new Conflict(change.file(), kind)));
    }
    return conflicts;
  }

  private static Optional<Conflict.Kind> conflict(FileChange change) throws IOException {
    Path file = change.file();
    if (change.before().equals(FileChange.ABSENT)) {
      return holds(file, FileChange.ABSENT) ? Optional.empty() : Optional.of(Conflict.Kind.EDITED);
    }
    if (!Files.isRegularFile(file)) {
      return Optional.of(Conflict.Kind.MISSING);
    }
    if (!holds(file, change.before())) {
      return Optional.of(Conflict.Kind.EDITED);
    }
    // Root may write to anything, so the permission itself is consulted too.
    boolean writable =
        Files.getPosixFilePermissions(file).contains(OWNER_WRITE)
            && Files.isWritable(file)
            && Files.isWritable(file.resolveSibling("."));
    return writable ? Optional.empty() : Optional.of(Conflict.Kind.READ_ONLY);
  }

  private static boolean holds(Path file, String contents) throws IOException {
    return contents.equals(FileChange.ABSENT)
        ? !Files.exists(file, LinkOption.NOFOLLOW_LINKS)
        : Files.isRegularFile(file)
            && Files.size(file) == contents.length()
            && Files.readString(file, ISO_8859_1).equals(contents);
  }
}
