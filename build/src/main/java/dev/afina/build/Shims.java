package dev.afina.build;

import dev.afina.exec.Resource;
import dev.afina.exec.process.Shell;
import dev.afina.exec.process.Supervisor;
import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.trial.SourceKind;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Scripts that stand before the compilers on PATH, to see and extend what a build asks of them. */
final class Shims {
  /** POSIX's extended expressions read it too. */
  private static final Pattern COMPILER =
      Pattern.compile(
          "^(([A-Za-z0-9_]+-){3,4})?(cc|CC|c89|c99|c[+][+]|gcc|g[+][+]|clang|clang[+][+]|gfortran|f77|f95|ftn|flang|flang-new"
              + "|ic[cx]|icp[cx]|ifx|ifort|nvc|nvc[+][+]|nvfortran"
              + "|mpi(i?(cc|cx|cp[cx]|fort|fx)|cxx|CC|c[+][+]|f77|f90)([.][A-Za-z0-9_]+)?|h5p?[cf]c)(-[0-9.]+)?$");

  private static final List<String> COMPILER_VARIABLES = List.of("CC", "CXX", "FC", "F77", "F90");

  private static final List<String> WRAPPER_PREFIXES =
      List.of("OMPI_", "MPICH_", "I_MPI_", "HDF5_");

  private final Path folder;
  private final String path;

  private final Map<String, String> variables = new HashMap<>();

  Shims(Supervisor supervisor, Map<String, String> environment) throws IOException {
    folder = supervisor.newFolder("shims");

    Path script =
        Files.writeString(folder.resolve("shim.sh"), new Resource(Shims.class, "shim.sh").text());
    Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwx------"));
    path = pathIn(environment);
    for (String name : compilersOn(environment)) {
      Files.createSymbolicLink(folder.resolve(name), script);
    }
    variables.put("PATH", folder + ":" + path);
    variables.put("AFINA_SHIMS", folder.toString());
    variables.put("AFINA_COMPILERS", COMPILER.pattern());
    // A build may call `afina launch` itself.
    variables.put(Recipe.VARIABLE, Recipe.OFF);
    // It would take a shim for the compiler, and answer with an object made under other flags.
    variables.put("CCACHE_DISABLE", "1");
    for (String name : COMPILER_VARIABLES) {
      String compiler = environment.getOrDefault(name, "");
      if (compiler.startsWith("/") && !compiler.contains(" ")) {
        variables.put(name, shimFor(Path.of(compiler)).toString());
      }
    }
  }

  /** Their names, the shortest first. */
  static List<String> compilersOn(Map<String, String> environment) {
    return Arrays.stream(pathIn(environment).split(":", -1))
        .flatMap(directory -> Stream.ofNullable(new File(directory).list()))
        .flatMap(Arrays::stream)
        .filter(COMPILER.asMatchPredicate())
        .distinct()
        .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  private static String pathIn(Map<String, String> environment) {
    return environment.getOrDefault("PATH", "/usr/bin:/bin");
  }

  /** The shim that runs the compiler at this absolute path, or that path if no shim does. */
  Path shimFor(Path compiler) throws IOException {
    Path shim = folder.resolve(String.valueOf(compiler.getFileName()));
    for (String directory : path.split(":", -1)) {
      Path found = Path.of(directory).resolve(shim.getFileName());
      if (Files.exists(found)) {
        return Files.exists(shim) && Files.exists(compiler) && Files.isSameFile(found, compiler)
            ? shim
            : compiler;
      }
    }
    return compiler;
  }

  /**
   * The environment of a build. Each call of a compiler is put after the words of {@code launcher}.
   */
  Map<String, String> adding(AddedFlags flags, List<String> launcher) {
    Map<String, String> all = new HashMap<>(variables);
    all.put("AFINA_LAUNCHER", Shell.line(launcher));
    all.put("AFINA_DEBUG_FLAGS", Shell.line(flags.debug()));
    for (SourceKind kind : SourceKind.values()) {
      all.put("AFINA_" + kind + "_FLAGS", Shell.line(flags.compiling(kind)));
      all.put("AFINA_" + kind + "_COMPILER", flags.compilers().getOrDefault(kind, ""));
    }
    all.putAll(forWrappers(flags.compilers()));
    all.put("AFINA_LINK_FLAGS", Shell.line(flags.link()));
    return all;
  }

  /** The variables by which mpicc, h5cc and their kin are told of other compilers. */
  static Map<String, String> forWrappers(Map<SourceKind, String> compilers) {
    Map<String, String> variables = new HashMap<>();
    compilers.forEach((kind, compiler) ->
        WRAPPER_PREFIXES.forEach(
            prefix -> variables.put(prefix + kind.compilerVariable(), compiler)));
    return variables;
  }

  /** {@code environment}, for a build that runs beside others and so logs in its own folder. */
  static Map<String, String> loggingIn(Path logs, Map<String, String> environment) {
    Map<String, String> all = new HashMap<>(environment);
    all.put("AFINA_CALLS", logs.toString());
    return all;
  }

  /** The same without the variables that lead a build to the shims. */
  Map<String, String> settings(AddedFlags flags, List<String> launcher) {
    Map<String, String> all = adding(flags, launcher);
    all.keySet().removeIf(name -> name.equals("PATH") || COMPILER_VARIABLES.contains(name));
    return all;
  }

  Path folder() {
    return folder;
  }

  /** Whether {@code compiler} learns of another compiler from {@link #forWrappers}. */
  static boolean isWrapper(String compiler) {
    return compiler.matches("(.*/)?(mpi|h5)[^/]*");
  }

  /** The calls that compiled something since the last time that this was asked. */
  static List<CompilerCall> takeCalls(Path calls) throws IOException {
    List<CompilerCall> taken = new ArrayList<>();
    try (Stream<Path> logs = Files.list(calls)) {
      for (Path log : logs.toList()) {
        // An empty log is from a shim that was killed.
        if (Files.size(log) > 0) {
          taken.add(CompilerCall.read(log));
        }
        Files.delete(log);
      }
    }
    return taken.stream().map(call -> call.beforePreprocessing(taken)).toList();
  }
}
