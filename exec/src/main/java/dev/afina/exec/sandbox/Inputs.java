package dev.afina.exec.sandbox;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Gathers the user's files that a {@link WorkTree} starts from. Links are followed. */
public final class Inputs {
  private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");
  private static final int NEARBY_ENTRIES = 1000;
  private static final long NEARBY_BYTES = 64L << 20;
  private static final int PROJECT_ENTRIES = 200_000;

  private final Predicate<Path> excluded;
  private final Set<String> folders = new HashSet<>();
  private final Map<String, String> files = new HashMap<>();

  /** Inputs that never include a file or folder for which {@code excluded} holds. */
  public Inputs(Predicate<Path> excluded) {
    this.excluded = excluded;
  }

  /** Adds all of a project's folder. */
  public void addAll(Path root) throws IOException {
    if (!addBreadthFirst(root, PROJECT_ENTRIES, Long.MAX_VALUE, true)) {
      throw new BadInput(
          "project-too-large", root + " holds more than " + PROJECT_ENTRIES + " files to copy");
    }
  }

  /**
   * Adds what is nearest to the top of a folder that may be huge, without hidden folders.
   *
   * @return whether that was all of it
   */
  public boolean addNearby(Path folder) throws IOException {
    return addBreadthFirst(folder, NEARBY_ENTRIES, NEARBY_BYTES, false);
  }

  /** Adds a file of any size, the top of a folder, or the folder in which a new file will be. */
  public void addNamed(Path path) throws IOException {
    Path parent = path.getParent();
    if (Files.isDirectory(path)) {
      addNearby(path);
    } else if (parent != null && Files.isDirectory(parent)) {
      addFolder(parent);
      addFile(path);
    }
  }

  public Snapshot snapshot() {
    return new Snapshot(folders, files);
  }

  private boolean addBreadthFirst(Path top, int entryLimit, long byteLimit, boolean withHidden)
      throws IOException {
    addFolder(top);
    Deque<Path> pending = new ArrayDeque<>(List.of(top));
    int entriesLeft = entryLimit;
    long bytesLeft = byteLimit;
    boolean complete = true;
    while (!pending.isEmpty()) {
      for (Path entry : entries(pending.remove(), entriesLeft + 1)) {
        if (--entriesLeft < 0) {
          return false;
        }
        if (Files.isDirectory(entry)) {
          if (isWorthEntering(entry, withHidden)) {
            addFolder(entry);
            pending.add(entry);
          }
        } else if (entry.toFile().length() <= bytesLeft) {
          bytesLeft -= entry.toFile().length();
          addFile(entry);
        } else {
          complete = false;
        }
      }
    }
    return complete;
  }

  private List<Path> entries(Path folder, int limit) throws IOException {
    if (!Files.isReadable(folder)) {
      return List.of();
    }
    try (Stream<Path> listing = Files.list(folder)) {
      return listing.filter(excluded.negate()).limit(limit).sorted().toList();
    }
  }

  private static boolean isWorthEntering(Path folder, boolean withHidden) throws IOException {
    String name = folder.getFileName().toString();
    if (VERSION_CONTROL.contains(name) || (!withHidden && name.startsWith("."))) {
      return false;
    }
    for (Path above = folder.getParent();
        above != null && Files.isSymbolicLink(folder);
        above = above.getParent()) {
      if (Files.isSameFile(above, folder)) {
        return false;
      }
    }
    return true;
  }

  private void addFolder(Path folder) {
    for (Path at = folder; at.getParent() != null; at = at.getParent()) {
      folders.add(WorkTree.nameOf(at));
    }
  }

  private void addFile(Path file) throws IOException {
    if (Files.isRegularFile(file) && Files.isReadable(file)) {
      files.put(WorkTree.nameOf(file), file.toRealPath().toString());
    }
  }
}
