package dev.afina.tuner.out;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.Digest;
import dev.afina.exec.FilePaths;
import dev.afina.tuner.change.ChangeSet;
import dev.afina.tuner.change.FileChange;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/**
 * The user's files that a winner was made from.
 *
 * @param folder the real path of the out folder at that time
 * @param digests by absolute path: of the file as it was tuned, and with the winner applied
 */
record WinnerInputs(String folder, SortedMap<String, SortedSet<String>> digests) {
  WinnerInputs {
    Objects.requireNonNull(folder);
    digests = new TreeMap<>(digests);
  }

  static WinnerInputs of(Path folder, OutFolder.Winner winner) throws IOException {
    SortedMap<String, SortedSet<String>> digests = new TreeMap<>();
    for (FileChange change : winner.changes().map(ChangeSet::changes).orElse(List.of())) {
      digests.put(
          change.file().toString(),
          new TreeSet<>(List.of(digestOf(change.before()), digestOf(change.after()))));
    }
    for (Map.Entry<Path, Path> input : winner.inputs().entrySet()) {
      Path file = input.getKey().toAbsolutePath();
      SortedSet<String> accepted = new TreeSet<>(List.of(Digest.of(input.getValue()).hex()));
      accepted.addAll(digests.getOrDefault(FilePaths.real(file).toString(), accepted));
      // A program is applied by copying it over the original.
      for (Map.Entry<Path, Path> made : winner.files().entrySet()) {
        if (file.endsWith(made.getKey().getFileName())) {
          accepted.add(Digest.of(made.getValue()).hex());
        }
      }
      // The file itself may be a link, which is later pointed at another.
      digests.put(FilePaths.withRealParent(file).toString(), accepted);
    }
    return new WinnerInputs(folder.toRealPath().toString(), digests);
  }

  private static String digestOf(String contents) {
    return Digest.of(contents.getBytes(ISO_8859_1)).hex();
  }

  /** Those that have changed or gone, for an out folder that is now at {@code present}. */
  List<Path> changed(Path present) throws IOException {
    UnaryOperator<Path> relocation = relocation(present);
    List<Path> changed = new ArrayList<>();
    for (Map.Entry<String, SortedSet<String>> input : digests.entrySet()) {
      Path file = relocation.apply(Path.of(input.getKey()));
      if (!input.getValue().contains(Digest.of(file).hex())) {
        changed.add(file);
      }
    }
    return changed;
  }

  /**
   * Maps a path of that time to today's. If the out folder was moved or copied, so was the largest
   * tree around it that still has an input at the same relative place.
   */
  UnaryOperator<Path> relocation(Path present) throws IOException {
    Path then = Path.of(folder);
    Path now = present.toRealPath();
    UnaryOperator<Path> moved = path -> now.resolve(then.relativize(path)).normalize();
    Path tree = then;
    for (String input : digests.keySet()) {
      Path file = Path.of(input);
      if (!moved.apply(file).equals(file) && Files.exists(moved.apply(file))) {
        while (!file.startsWith(tree)) {
          tree = FilePaths.parent(tree);
        }
      }
    }
    Path movedTree = tree;
    return path -> path.startsWith(movedTree) ? moved.apply(path) : path;
  }
}
