package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Resource;
import dev.afina.exec.process.Completion;
import dev.afina.exec.process.Supervisor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The library interpose.c, which leads a build's calls of the compilers to the shims, and has them
 * read tuned copies. The shims are not on PATH, where CMake and configure would record them.
 */
final class Interposer {
  private static final String SOURCE = "interpose.c";
  private static final String LIBRARY = "libafina-interpose.so";
  private static final String SUBSTITUTES = "AFINA_SUBSTITUTES";
  private static final double COMPILE_SECONDS = 120;

  private final Map<String, String> environment;
  private final Shims shims;
  private final Path folder;
  private final Path compilers;
  private final Path substitutes;
  private final Path calls;

  /** Compiles the library. The {@code environment} is the user's. */
  Interposer(Supervisor supervisor, Map<String, String> environment) throws IOException {
    this.environment = environment;
    shims = new Shims(supervisor, environment);
    folder = supervisor.newFolder("interpose");
    compilers = supervisor.newFolder("compilers");
    substitutes = supervisor.newFolder("substitutes");
    calls = supervisor.newFolder("calls");
    try (Stream<Path> all = Files.list(shims.folder())) {
      for (Path name : all.map(Path::getFileName).toList()) {
        Optional<Path> compiler = onPath(name.toString(), environment);
        if (compiler.isPresent()) {
          Files.createSymbolicLink(compilers.resolve(name), compiler.get());
        }
      }
    }
    compile(supervisor);
  }

  /** The program that a shell would run for {@code name}. */
  static Optional<Path> onPath(String name, Map<String, String> environment) {
    return Stream.of(environment.getOrDefault("PATH", "/usr/bin:/bin").split(":", -1))
        .map(directory -> Path.of(directory).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  private void compile(Supervisor supervisor) throws IOException {
    String compiler =
        Stream.of("cc", "gcc", "clang", environment.getOrDefault("CC", ""))
            .flatMap(name -> onPath(name, environment).stream())
            .findFirst()
            .orElseThrow(() ->
                new BadInput(
                    "missing-tool", "`afina build` needs a C compiler, and there is no cc on PATH"))
            .toString();
    Files.writeString(folder.resolve(SOURCE), new Resource(Interposer.class, SOURCE).text());
    Completion compiled =
        supervisor.runTool(
            List.of(
                compiler, "-std=gnu99", "-w", "-fPIC", "-shared", SOURCE, "-o", LIBRARY, "-ldl"),
            folder,
            Map.of(),
            COMPILE_SECONDS);
    if (!compiled.ending().succeeded()) {
      throw new BadInput(
          "missing-tool",
          "`afina build` needs a C compiler, and " + compiler + " failed\n" + compiled.errors());
    }
  }

  /** Has the compilers read {@code text} when they open {@code source}. */
  void substitute(Path source, String text) throws IOException {
    Files.createDirectories(FilePaths.parent(copyOf(source)));
    Files.writeString(copyOf(source), text, ISO_8859_1);
  }

  boolean wasSubstituted(Path source) {
    return Files.exists(Path.of(copyOf(source) + ".read"));
  }

  private Path copyOf(Path source) {
    return FilePaths.under(substitutes, FilePaths.real(source));
  }

  List<CompilerCall> takeCalls() throws IOException {
    return Shims.takeCalls(calls);
  }

  /** The whole environment of a build whose calls of the compilers get {@code flags}. */
  Map<String, String> throughShims(AddedFlags flags) {
    Map<String, String> all = preloading();
    all.putAll(shims.settings(flags, List.of("env", SUBSTITUTES + "=" + substitutes)));
    all.put("AFINA_COMPILERS", compilers.toString());
    all.put("AFINA_SHIMS", shims.folder().toString());
    return Shims.loggingIn(calls, all);
  }

  /** That of a line which only calls compilers, and needs no shim. */
  Map<String, String> substitutingEverywhere() {
    Map<String, String> all = preloading();
    all.put(SUBSTITUTES, substitutes.toString());
    return all;
  }

  private Map<String, String> preloading() {
    Map<String, String> all = new HashMap<>(environment);
    // ccache would store a tuned object under the key of the original.
    all.put("CCACHE_DISABLE", "1");
    // A tool that the build makes with AddressSanitizer would refuse a preloaded library.
    append(all, "ASAN_OPTIONS", "verify_asan_link_order=0");
    // LD_PRELOAD is split at spaces, and the search path is not.
    if (folder.toString().contains(" ")) {
      append(all, "LD_LIBRARY_PATH", folder.toString());
      append(all, "LD_PRELOAD", LIBRARY);
    } else {
      append(all, "LD_PRELOAD", folder.resolve(LIBRARY).toString());
    }
    return all;
  }

  private static void append(Map<String, String> variables, String name, String entry) {
    variables.merge(name, entry, (users, _) -> users.isEmpty() ? entry : users + ":" + entry);
  }
}
