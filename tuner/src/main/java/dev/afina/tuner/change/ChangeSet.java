package dev.afina.tuner.change;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;

import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Changes that belong together.
 *
 * @param root a folder that holds every changed file, and so where the patch applies
 * @param changes each with the file's absolute path
 */
public record ChangeSet(Path root, List<FileChange> changes) {
  public ChangeSet {
    changes = List.copyOf(changes);
    for (FileChange change : changes) {
      if (!change.file().normalize().startsWith(root)) {
        throw new IllegalArgumentException(change.file() + " is outside " + root);
      }
    }
  }

  /**
   * The changes to files whose paths start from {@code project}. Links are followed, since neither
   * {@code patch} nor {@code git apply} follows them. If a file lies outside the project, the root
   * is the closest folder that holds them all.
   */
  public static ChangeSet of(Path project, List<FileChange> changes) throws IOException {
    List<FileChange> resolved = new ArrayList<>();
    for (FileChange change : changes) {
      if (!change.before().equals(change.after())) {
        Path file = project.resolve(change.file()).toRealPath();
        resolved.add(new FileChange(file, change.before(), change.after()));
      }
    }
    Path root = project.toRealPath();
    if (!holdsAll(root, resolved)) {
      root = resolved.getFirst().file();
      do {
        root = FilePaths.parent(root);
      } while (!holdsAll(root, resolved));
    }
    return new ChangeSet(root, resolved);
  }

  private static boolean holdsAll(Path folder, List<FileChange> changes) {
    return changes.stream().allMatch(change -> change.file().startsWith(folder));
  }

  /** The file's path from the root, which never leads upwards. */
  public Path nameOf(FileChange change) {
    return root.relativize(change.file());
  }

  /** A unified diff for {@code patch -p1} or {@code git apply} in the root. */
  public byte[] patch() {
    return changes.stream()
        .map(change -> UnifiedDiff.of(nameOf(change), change.before(), change.after()))
        .collect(joining())
        .getBytes(ISO_8859_1);
  }

  /** Changes every file or none. After a crash, a second call finishes the work. */
  public ChangeResult apply() throws IOException {
    return Transaction.run(changes);
  }

  /** As {@link #apply}, in the other direction. */
  public ChangeResult undo() throws IOException {
    return Transaction.run(changes.stream().map(FileChange::reversed).toList());
  }
}
