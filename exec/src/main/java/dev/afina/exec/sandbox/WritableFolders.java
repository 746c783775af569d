package dev.afina.exec.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Finds where the user can write, in a search of bounded length. Those places get overlays, and the
 * foreign folders on the way to them get stand-ins that can be copied up.
 */
final class WritableFolders {
  private static final int ENTRIES_PER_MOUNT = 4000;
  private static final int ENTRIES_PER_INPUT = 1000;
  private static final int ENTRIES_PER_FOLDER = 200;
  private static final int STICKY = 01000;

  private final Identity identity;
  private final MountTable mounts;
  private final Predicate<Path> ordinary;
  private final Set<Path> found = new HashSet<>();

  /** The search stays in the folders that are {@code ordinary}. */
  WritableFolders(Identity identity, MountTable mounts, Predicate<Path> ordinary) {
    this.identity = identity;
    this.mounts = mounts;
    this.ordinary = ordinary;
  }

  /**
   * Looks around the {@code inputs}, at the {@code hints}, and into each local file system.
   *
   * @throws SetupFailure if an input holds a file that the user can write and an overlay cannot
   */
  Set<Path> find(Inputs inputs, Collection<Path> hints) throws SetupFailure {
    Set<Path> searched = new HashSet<>();
    for (Path input : inputs.all().map(FileTrees::real).toList()) {
      Path folder = Files.isDirectory(input) ? input : FileTrees.parent(input);
      if (Files.isDirectory(folder) && Files.isWritable(folder) && !OverlayPlan.isKernels(folder)) {
        found.add(folder);
      }
      FileTrees.upFrom(folder).forEach(this::addIfWritable);
      search(input, ENTRIES_PER_INPUT, true);
      for (Path above : FileTrees.upFrom(FileTrees.parent(folder)).toList()) {
        if (mounts.isLocal(above) && searched.add(above)) {
          search(above, ENTRIES_PER_FOLDER, false);
        }
      }
    }
    hints.forEach(this::addIfWritable);
    for (Path point : mounts.types().keySet()) {
      if (ordinary.test(point) && mounts.isLocal(point)) {
        addIfWritable(point);
        search(point, ENTRIES_PER_MOUNT, false);
      }
    }
    return found;
  }

  private void addIfWritable(Path folder) {
    if (ordinary.test(folder) && Files.isDirectory(folder) && Files.isWritable(folder)) {
      found.add(folder);
    }
  }

  /** Outside the inputs it stops at the user's own folders. Nothing is foreign to root. */
  private void search(Path top, int limit, boolean isInput) throws SetupFailure {
    Deque<Path> pending = new ArrayDeque<>(identity.privileged() ? List.of() : List.of(top));
    for (int left = limit; left > 0 && !pending.isEmpty(); left--) {
      Path path = pending.remove();
      FileStatus status = FileStatus.ifPresent(path).orElse(null);
      if (status == null || status.isLink()) {
        continue;
      }
      boolean foreign = identity.isForeign(status);
      boolean writable = Files.isWritable(path);
      if (status.isFolder()) {
        if (writable && (foreign || isForeign(FileTrees.parent(path)))) {
          addIfWritable(path);
        }
        if (isInput || foreign || !writable) {
          FileTrees.entries(path, ENTRIES_PER_FOLDER).stream()
              .filter(entry -> ordinary.test(entry) && !mounts.types().containsKey(entry))
              .forEach(pending::add);
        }
      } else if (status.isRegular() && writable) {
        if (!foreign && isForeign(FileTrees.parent(path))) {
          found.add(FileTrees.parent(path));
        } else if (foreign && isInput && (path.equals(top) || !isInSharedFolder(path))) {
          throw new SetupFailure(path + " belongs to another user or group");
        }
      }
    }
  }

  private boolean isForeign(Path path) {
    return FileStatus.ifPresent(path).filter(identity::isForeign).isPresent();
  }

  /** What others have left in a folder such as /tmp is no input. */
  private static boolean isInSharedFolder(Path file) {
    return FileStatus.ifPresent(FileTrees.parent(file))
        .filter(folder -> (folder.mode() & STICKY) != 0)
        .isPresent();
  }
}
