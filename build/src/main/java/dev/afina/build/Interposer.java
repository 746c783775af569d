package dev.afina.build;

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
 * The environment of a build in the user's own folders. The shims are not on PATH, where CMake and
 * configure would record them.
 */
final class Interposer {
  private final Map<String, String> preloading;
  private final Shims shims;
  private final Substitutes substitutes;
  private final Path calls;

  /** The {@code environment} is the user's. */
  Interposer(Supervisor supervisor, Map<String, String> environment) throws IOException {
    shims = new Shims(supervisor, environment);
    substitutes = new Substitutes(supervisor.newFolder("substitutes"));
    calls = supervisor.newFolder("calls");
    preloading = new HashMap<>(environment);
    preloading.putAll(new InterposeLibrary(supervisor, environment).variables());
  }

  /** The program that a shell would run for {@code name}. */
  static Optional<Path> onPath(String name, Map<String, String> environment) {
    return Stream.of(environment.getOrDefault("PATH", "/usr/bin:/bin").split(":", -1))
        .map(directory -> Path.of(directory).resolve(name).toAbsolutePath())
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst();
  }

  Substitutes substitutes() {
    return substitutes;
  }

  List<CompilerCall> takeCalls() throws IOException {
    return Shims.takeCalls(calls);
  }

  /**
   * For a build whose calls of the compilers get {@code flags}, and come after {@code launcher}.
   */
  Map<String, String> throughShims(AddedFlags flags, List<String> launcher) {
    Map<String, String> all = new HashMap<>(preloading);
    all.putAll(
        shims.settings(
            flags,
            Stream.concat(
                    Stream.of("env", Substitutes.VARIABLE + "=" + substitutes.folder()),
                    launcher.stream())
                .toList()));
    return Shims.loggingIn(calls, all);
  }

  /** For a line which only calls compilers, and needs no shim. */
  Map<String, String> substitutingEverywhere() {
    Map<String, String> all = new HashMap<>(preloading);
    all.put(Substitutes.VARIABLE, substitutes.folder().toString());
    return all;
  }
}
