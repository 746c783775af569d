package dev.afina.build;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What a build compiles and with which flags, with all paths taken from its root. */
final class CompileLines {

  private final Path root;
  private final Map<String, List<String>> byFile = new TreeMap<>();

  CompileLines(Path root) {
    this.root = root;
  }

  /**
   * Trials of the compiler are left out. A file that is compiled in two ways has the flags of both.
   */
  void add(Path source, List<String> flags) {
    if (!isTrialOfTheCompiler(source)) {
      byFile.merge(
          root.relativize(source.normalize()).toString(),
          flags.stream().map(flag -> flag.replace(root.toString(), ".")).toList(),
          (earlier, again) ->
              earlier.equals(again)
                  ? earlier
                  : Stream.concat(earlier.stream(), again.stream()).toList());
    }
  }

  /** Whether CMake, Meson or configure has written {@code source} to try the compiler. */
  static boolean isTrialOfTheCompiler(Path source) {
    return source.toString().matches("(?s).*/(CMakeFiles/.*|meson-private/.*|conftest\\.\\w+)");
  }

  Map<String, List<String>> byFile() {
    return byFile;
  }
}
