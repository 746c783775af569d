package dev.afina.exec.sandbox;

import dev.afina.exec.process.Command;
import dev.afina.exec.process.Completion;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Runs commands on a snapshot of the user's files, which they cannot change. */
public interface Sandbox {
  /**
   * What a command may reach besides its snapshot.
   *
   * @param writable Afina's own folders, which exist. They are seen and written as they are, at
   *     their own paths. The rest of the scratch folder can be read.
   * @param network whether it keeps the machine's. Otherwise it has a loopback of its own, at the
   *     levels that can give it one.
   */
  record Access(List<Path> writable, boolean network) {}

  /**
   * A command that has ended. Its time is its own, without that of setting up the sandbox.
   *
   * @param written what it created, changed and deleted, outside {@link Access#writable} and its
   *     TMPDIR. The stored files are the caller's to delete.
   */
  record Confined(Completion completion, Snapshot written) {}

  Level level();

  /**
   * The path by which a command knows the user's {@code path}: the same, unless it is in a copy
   * elsewhere.
   */
  Path inside(Path path);

  /**
   * A shell line or a variable's value, with each absolute path to an input as {@link
   * #inside(Path)} gives it.
   */
  String inside(String text);

  /** What a command has printed, with the user's paths for those of their copies. */
  String inUsersTerms(String text);

  /** Whether commands that run at once each have their own files, TMPDIR and /dev/shm. */
  default boolean separatesFiles() {
    return false;
  }

  /** Whether each command without {@link Access#network} has a loopback of its own. */
  default boolean separatesNetworks() throws IOException {
    return false;
  }

  /**
   * Runs {@code command}, whose directory is a user's path that is mapped here, or a writable
   * folder. Its words and environment are taken as they are. Several threads may run commands at
   * once in two cases: all run in writable folders, write only there and have equal snapshots; or
   * none runs in such a folder, and this sandbox {@link #separatesFiles}.
   */
  Confined run(Command command, Snapshot files, Access access) throws IOException;
}
