package dev.afina.bench;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds out before the first measurement whether a Debian package is missing. */
final class Prerequisites {
  private static final Map<String, String> PACKAGE_OF_COMPILER = Map.of("flang-new-19", "flang-19");

  private Prerequisites() {}

  static void check(List<Program> programs, Workbench workbench)
      throws InterruptedException, Failure {
    Set<String> compilers = new TreeSet<>(List.of("gcc"));
    programs.forEach(
        program -> compilers.addAll(List.of(program.gnuCompiler(), program.llvmCompiler())));
    Set<String> missing = missing(workbench, compilers);
    if (fails(workbench, "gcc", "-shared", "-o", "empty.so", "-xc", "/dev/null", "-lopenblas")) {
      missing.add("libopenblas-dev");
    }
    requireNone(missing);
  }

  static void requireTools(Workbench workbench, String... tools)
      throws InterruptedException, Failure {
    requireNone(missing(workbench, Set.of(tools)));
  }

  private static Set<String> missing(Workbench workbench, Set<String> tools)
      throws InterruptedException, Failure {
    Set<String> missing = new TreeSet<>();
    for (String tool : tools) {
      if (fails(workbench, tool, "--version")) {
        missing.add(PACKAGE_OF_COMPILER.getOrDefault(tool, tool));
      }
    }
    return missing;
  }

  private static void requireNone(Set<String> missing) throws Failure {
    if (!missing.isEmpty()) {
      throw new Failure("packages are missing: sudo apt-get install " + String.join(" ", missing));
    }
  }

  private static boolean fails(Workbench workbench, String... command)
      throws InterruptedException, Failure {
    try {
      return workbench.run("prerequisite", List.of(command)).status() != 0;
    } catch (IOException notInstalled) {
      return true;
    }
  }
}
