package dev.afina.bench;

import static dev.afina.bench.RunDirectory.concat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The programs of bench/layout, each linked with one of Debian's static libraries. */
enum LayoutProgram {
  SQLITE(10_000, "libsqlite3-dev", "-l:libsqlite3.a -lm"),
  XML(
      5_000,
      "libxml2-dev",
      "-I/usr/include/libxml2 -l:libxml2.a -licuuc -l:libz.so.1 -l:liblzma.so.5 -lm"),
  LUA(20_000, "liblua5.4-dev", "-l:liblua5.4.a -lm");

  private final int work;
  private final String debianPackage;
  private final String flags;

  LayoutProgram(int work, String debianPackage, String flags) {
    this.work = work;
    this.debianPackage = debianPackage;
    this.flags = flags;
  }

  String title() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Builds it as {@code ./program} in a new folder, and returns that folder. */
  RunDirectory build(RunDirectory parent) throws IOException, InterruptedException {
    RunDirectory directory = parent.subdirectory(title());
    Path source = Path.of("bench/layout", title() + ".c").toAbsolutePath();
    List<String> command =
        concat(
            List.of("gcc", "-O2", "-Wl,--emit-relocs", source.toString(), "-o", "program"),
            List.of(flags.split(" ", -1)));
    if (directory.run("build", command).status() != 0) {
      throw new BenchmarkException(
          title() + ".c does not build; sudo apt-get install " + debianPackage);
    }
    return directory;
  }

  List<String> command(String binary, int seed) {
    return List.of(binary, Integer.toString(seed), Integer.toString(work));
  }
}
