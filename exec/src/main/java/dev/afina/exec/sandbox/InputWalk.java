package dev.afina.exec.sandbox;

import static java.util.stream.Collectors.toSet;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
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
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Lists the user's files that a {@link WorkTree} starts from. Links are followed. */
final class InputWalk {
  private static final Set<String> VERSION_CONTROL = Set.of(".git", ".hg", ".svn");
  private static final int NEARBY_ENTRIES = 1000;
  private static final long NEARBY_BYTES = 64L << 20;
  private static final int PROJECT_ENTRIES = 200_000;

  private final List<Path> excluded;
  private final Set<Path> folders = new HashSet<>();
  private final Map<Path, Path> files = new HashMap<>();

  InputWalk(SandboxInputs inputs, Path scratch, Consumer<String> notes) throws IOException {
    excluded =
        Stream.concat(inputs.excluded().stream(), Stream.of(scratch)).map(FilePaths::real).toList();
    for (Path root : inputs.projects()) {
      if (!addBreadthFirst(root, PROJECT_ENTRIES, Long.MAX_VALUE, true)) {
        throw new BadInput(
            "project-too-large", root + " holds more than " + PROJECT_ENTRIES + " files to copy");
      }
    }
    for (Path folder : inputs.nearby()) {
      if (!addNearby(folder)) {
        notes.accept(
            folder + " is large, so trials get a copy of only the files nearest to its top");
      }
    }
    for (Path path : inputs.named()) {
      if (!OverlayPlan.isKernels(path)) {
        addNamed(path);
      }
    }
  }

  /** The inputs as a snapshot of an empty file system, with the user's files as the stored ones. */
  Snapshot snapshot() {
    return new Snapshot(files, folders, Set.of());
  }

  /** What lies beside the inputs in the folders of their copy, at or below one of {@code tops}. */
  List<Path> leftOut(List<Path> tops) {
    Set<Path> copied = folders.stream().flatMap(FilePaths::upFrom).collect(toSet());
    return copied.stream()
        .filter(folder -> tops.stream().anyMatch(folder::startsWith))
        .flatMap(folder -> FileTrees.entries(folder, PROJECT_ENTRIES).stream())
        .filter(entry -> !copied.contains(entry) && !files.containsKey(entry))
        .toList();
  }

  /** Adds the top of a folder that may be huge, and tells whether that was all of it. */
  private boolean addNearby(Path folder) throws IOException {
    return addBreadthFirst(folder, NEARBY_ENTRIES, NEARBY_BYTES, false);
  }

  private void addNamed(Path path) throws IOException {
    Path parent = path.getParent();
    if (Files.isDirectory(path)) {
      addNearby(path);
    } else if (parent != null && Files.isDirectory(parent)) {
      folders.add(parent);
      addFile(path);
    }
  }

  private boolean addBreadthFirst(Path top, int entryLimit, long byteLimit, boolean withHidden)
      throws IOException {
    folders.add(top);
    Deque<Path> pending = new ArrayDeque<>(List.of(top));
    int entriesLeft = entryLimit;
    long bytesLeft = byteLimit;
    boolean complete = true;
    while (!pending.isEmpty()) {
      for (Path entry : FileTrees.entries(pending.remove(), entriesLeft + 1)) {
        if (--entriesLeft < 0) {
          return false;
        }
        if (Files.isDirectory(entry)) {
          if (isWorthEntering(entry, withHidden)) {
            folders.add(entry);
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

  private boolean isWorthEntering(Path folder, boolean withHidden) throws IOException {
    String name = folder.getFileName().toString();
    if (VERSION_CONTROL.contains(name)
        || (!withHidden && name.startsWith("."))
        || excluded.contains(folder.toRealPath())
        || OverlayPlan.isKernels(folder.toRealPath())) {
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

  private void addFile(Path file) throws IOException {
    if (Files.isRegularFile(file) && Files.isReadable(file) && !excluded.contains(file)) {
      files.put(file, file.toRealPath());
    }
  }
}
