package dev.afina.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds out before the first measurement whether a Debian package is missing. */
final class Prerequisites {
  private static final Map<String, String> PACKAGE_OF_COMPILER =
      Map.of("flang-new-19", "flang-19", "clang++-19", "clang-19");

  private Prerequisites() {}

  static void check(List<Program> programs, RunDirectory directory) throws InterruptedException {
    Set<String> compilers = new TreeSet<>(List.of("gcc"));
    programs.forEach(
        program -> compilers.addAll(List.of(program.gnuCompiler(), program.llvmCompiler())));
    Set<String> missing = missing(directory, compilers);
    if (fails(directory, "gcc", "-shared", "-o", "empty.so", "-xc", "/dev/null", "-lopenblas")) {
      missing.add("libopenblas-dev");
    }
    requireNone(missing);
  }

  static void requireTools(RunDirectory directory, String... tools) throws InterruptedException {
    requireNone(missing(directory, Set.copyOf(List.of(tools))));
  }

  private static Set<String> missing(RunDirectory directory, Set<String> tools)
      throws InterruptedException {
    Set<String> missing = new TreeSet<>();
    for (String tool : tools) {
      if (fails(directory, tool, "--version")) {
        missing.add(PACKAGE_OF_COMPILER.getOrDefault(tool, tool));
      }
    }
    return missing;
  }

  private static void requireNone(Set<String> missing) {
    if (!missing.isEmpty()) {
      throw new BenchmarkException(
          "packages are missing: sudo apt-get install " + String.join(" ", missing));
    }
  }

  private static boolean fails(RunDirectory directory, String... command)
      throws InterruptedException {
    try {
      return directory.run("prerequisite", List.of(command)).status() != 0;
    } catch (IOException notInstalled) {
      return true;
    }
  }
}
