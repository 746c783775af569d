package dev.afina.exec.runner;

import dev.afina.exec.trial.SourceKind;
import java.util.List;

/**
 * What a program's build was seen to do, which is enough to repeat it in the user's own folders.
 * Paths are relative to the workload's root.
 *
 * @param line for the shell, with the user's sources; Afina's own has the winner's flags in it
 * @param ofProject whether the line is the user's, and not Afina's for a list of files
 * @param compiled the user's files that it compiles
 * @param wrapped the languages that it compiles through a wrapper such as mpicc
 * @param objects the objects and archives that it makes
 * @param programs the executables and shared libraries that it links
 * @param cmakeFolders the folders with a CMakeCache.txt
 */
public record ObservedBuild(
    String line,
    boolean ofProject,
    List<String> compiled,
    List<SourceKind> wrapped,
    List<String> objects,
    List<String> programs,
    List<String> cmakeFolders) {
  public ObservedBuild {
    compiled = List.copyOf(compiled);
    wrapped = List.copyOf(wrapped);
    objects = List.copyOf(objects);
    programs = List.copyOf(programs);
    cmakeFolders = List.copyOf(cmakeFolders);
  }

  /** One of which only the line is known. */
  public static ObservedBuild of(String line, boolean ofProject) {
    return new ObservedBuild(
        line, ofProject, List.of(), List.of(), List.of(), List.of(), List.of());
  }

  public ObservedBuild withLine(String other) {
    return new ObservedBuild(other, ofProject, compiled, wrapped, objects, programs, cmakeFolders);
  }
}
