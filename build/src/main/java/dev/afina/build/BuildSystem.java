package dev.afina.build;

import dev.afina.exec.BadInput;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The kinds of project that Afina knows how to build, in the order in which it looks for them. */
public enum BuildSystem {
  FPM("fpm install --profile release --prefix build/installed", "fpm.toml"),
  CONFIGURED_CMAKE("cmake --build build -j 4", "build/" + CMakeCache.FILE_NAME),
  CONFIGURED_MESON("meson compile -C build", "build/meson-private"),
  CMAKE(
      "cmake -S . -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build -j 4",
      "CMakeLists.txt"),
  MESON(
      "{ test -f build/build.ninja || meson setup build --buildtype=release; } && meson compile -C"
          + " build",
      "meson.build"),
  // Many a Fortran Makefile lacks the rules that -j would need.
  MAKE("make", "Makefile makefile GNUmakefile"),
  CONFIGURE("{ test -f Makefile || ./configure; } && make", "configure"),
  AUTOCONF("{ test -f Makefile || { autoreconf -i && ./configure; }; } && make", "configure.ac");

  private final String line;
  private final String files;

  BuildSystem(String line, String files) {
    this.line = line;
    this.files = files;
  }

  /** The shell line that builds the project in {@code root}. */
  public static String lineFor(Path root) {
    return Stream.of(values())
        .filter(kind -> kind.isIn(root))
        .filter(kind -> kind != CMAKE || !MAKE.isIn(root) || isCMakeProject(root))
        .findFirst()
        .orElseThrow(() ->
            new BadInput(
                "no-build",
                "there is no Makefile, CMakeLists.txt, meson.build, configure or fpm.toml here;"
                    + " name the build with --build, or the source files to `afina tune`"))
        .line;
  }

  private boolean isIn(Path root) {
    return Stream.of(files.split(" ", -1)).map(root::resolve).anyMatch(Files::exists);
  }

  /** A CMakeLists.txt without {@code project} is a fragment for a larger one to take in. */
  private static boolean isCMakeProject(Path root) {
    try {
      return Pattern.compile("(?im)^\\h*project\\h*\\(")
          .matcher(Files.readString(root.resolve("CMakeLists.txt"), StandardCharsets.ISO_8859_1))
          .find();
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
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
