package dev.afina.frontend;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * How the user compiles a file.
 *
 * @param compiler the command, such as {@code [gcc]}
 * @param flags all of its options; a front end picks those that change what the source means
 * @param directory where the command runs, and so where relative paths in flags start
 * @param companions the program's other source files, which may define modules that this one uses
 */
public record Compilation(
    List<String> compiler, List<String> flags, Path directory, List<Path> companions) {

  public Compilation {
    compiler = List.copyOf(compiler);
    flags = List.copyOf(flags);
    companions = List.copyOf(companions);
  }

  public static boolean enablesOpenMp(String flag) {
    return flag.matches("-(fopenmp|qopenmp|fiopenmp|mp)(=.*)?");
  }

  public boolean hasOpenMp() {
    return flags.stream().anyMatch(Compilation::enablesOpenMp);
  }

  /** Threads need OpenMP, which also turns on the code that is conditional on it. */
  public Compilation withOpenMp() {
    return hasOpenMp() ? this : withFlags(List.of("-fopenmp"));
  }

  public Compilation withFlags(List<String> more) {
    List<String> all = Stream.concat(flags.stream(), more.stream()).toList();
    return new Compilation(compiler, all, directory, companions);
  }
}
