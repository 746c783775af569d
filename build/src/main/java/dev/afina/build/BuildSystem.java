package dev.afina.build;

import dev.afina.exec.BadInput;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** The kinds of project that Afina knows how to build, in the order in which it looks for them. */
public enum BuildSystem {
  FPM("fpm install --profile release --prefix build/installed", "fpm.toml"),
  CONFIGURED_CMAKE("cmake --build build -j 4", "build/" + CMakeCache.FILE_NAME),
  CMAKE(
      "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build -j 4",
      "CMakeLists.txt"),
  // Many a Fortran Makefile lacks the rules that -j would need.
  MAKE("make", "Makefile makefile GNUmakefile");

  private final String line;
  private final String files;

  BuildSystem(String line, String files) {
    this.line = line;
    this.files = files;
  }

  /** The shell line that builds the project in {@code root}. */
  public static String lineFor(Path root) {
    return Stream.of(values())
        .filter(
            kind -> Stream.of(kind.files.split(" ", -1)).map(root::resolve).anyMatch(Files::exists))
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                "no-build",
                "there is no Makefile, CMakeLists.txt or fpm.toml here; name the build with"
                    + " --build, or the source files to `afina tune`"))
        .line;
  }

  /** fpm goes by the contents of a source, so it would not compile one that was only touched. */
  static boolean isBuiltByFpm(Path path) {
    Path folder = path.getParent();
    return folder != null
        && folder.endsWith("build")
        && !path.endsWith("dependencies")
        && !path.endsWith("cache.toml")
        && Files.exists(folder.resolveSibling("fpm.toml"));
  }
}
