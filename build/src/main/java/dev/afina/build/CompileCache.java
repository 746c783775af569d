package dev.afina.build;

import dev.afina.exec.Resource;
import dev.afina.exec.process.Footprint;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.sandbox.Snapshot;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The launcher in {@code cache/main.c}, which splits a compiler's call by source, reuses the
 * objects whose inputs are unchanged, and compiles the others in parallel.
 *
 * @param launcher the words to put before a call; none where the cache cannot work
 * @param folder which a build must be able to write to
 */
record CompileCache(List<String> launcher, Path folder) {
  private static final List<String> PARTS =
      List.of("cache.h", "files.c", "split.c", "trace.c", "entries.c", "main.c");
  private static final String PROGRAM = "compile-cache";

  /** Each compiler may take a gigabyte, and the user's own build may run only one at a time. */
  private static final long BYTES_PER_JOB = 1L << 30;

  /**
   * Compiles the launcher and tries it in the sandbox, since ptrace may be forbidden or too old.
   */
  static CompileCache open(BuildTools tools) throws IOException {
    Supervisor supervisor = tools.context().supervisor();
    Path own = supervisor.newFolder(PROGRAM);
    StringBuilder text = new StringBuilder();
    for (String part : PARTS) {
      Files.writeString(
          own.resolve(part), new Resource(CompileCache.class, "cache/" + part).text());
      text.append("#include \"").append(part).append("\"\n");
    }
    Files.writeString(own.resolve("all.c"), text);
    Files.writeString(own.resolve("test.c"), "int test;\n");
    Path folder = Files.createDirectory(own.resolve("entries"));
    int jobs = new Footprint(1, BYTES_PER_JOB).copiesThatFit();
    List<String> launcher =
        List.of(own.resolve(PROGRAM).toString(), folder.toString(), Integer.toString(jobs));
    for (String compiler : List.of("cc", "gcc", "clang")) {
      if (succeeds(tools, own, List.of(compiler, "-std=gnu99", "all.c", "-o", PROGRAM))) {
        List<String> test =
            Stream.concat(launcher.stream(), Stream.of(compiler, "-c", "test.c")).toList();
        boolean works = succeeds(tools, own, test) && hasEntry(folder);
        return new CompileCache(works ? launcher : List.of(), folder);
      }
    }
    return new CompileCache(List.of(), folder);
  }

  /** A ccache under the compiler's name is off, as it is in a build. */
  private static boolean succeeds(BuildTools tools, Path folder, List<String> words)
      throws IOException {
    double limit = tools.context().budget().remaining();
    return tools
        .run(words, folder, Map.of("CCACHE_DISABLE", "1"), Snapshot.EMPTY, List.of(folder), limit)
        .completion()
        .ending()
        .succeeded();
  }

  private static boolean hasEntry(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      return files
          .map(folder::relativize)
          .anyMatch(file -> file.getNameCount() == 2 && !file.toString().contains("/."));
    }
  }
}
