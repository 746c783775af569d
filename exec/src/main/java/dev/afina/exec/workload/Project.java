package dev.afina.exec.workload;

import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * What an afina.toml describes.
 *
 * @param root the folder that holds the file, as an absolute path
 * @param sources glob patterns, relative to the root, of the files that Afina may change
 * @param build a shell line, run in the root; empty if there is nothing to build
 * @param program the executable that is to be laid out, as an absolute path
 * @param reassociate whether real sums and products may be taken in another order
 * @param network whether the runs keep the machine's network
 */
public record Project(
    Path root,
    List<String> sources,
    String build,
    Optional<Path> program,
    OptionalInt threads,
    boolean reassociate,
    List<Run> runs,
    boolean network) {

  public Project {
    sources = List.copyOf(sources);
    runs = List.copyOf(runs);
  }

  public Workload workload() {
    return new Workload(root, runs, program, network);
  }

  /** Whether {@code file}, relative to the root, is one that Afina may change. */
  public boolean mayChange(Path file) {
    return sources.stream().anyMatch(pattern -> matcher(pattern).matches(file));
  }

  /** As in a shell, and unlike in Java, the double star also stands for no folder at all. */
  static PathMatcher matcher(String pattern) {
    String relative = pattern.replaceFirst("^(\\./)+", "");
    String anyDepth = relative.replaceAll("\\*\\*/(?![^{]*})", "{**/,}");
    return FileSystems.getDefault().getPathMatcher("glob:" + anyDepth);
  }
}
