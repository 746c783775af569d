package dev.afina.exec.runner;

import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.sandbox.Sandbox;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.workload.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's program, which has been built once as it is, and can be built again with changes. */
public interface Program {
  Workload workload();

  /** In which it is built and run. */
  Sandbox sandbox();

  /**
   * The user's sources, headers and build files, each with its copy from the start of the tuning.
   * Every build sees the copies.
   */
  Map<Path, Path> frozen();

  /** Whether Afina has seen C, C++ or Fortran compiled for it, and can change how. */
  default boolean isCompiled() {
    return false;
  }

  default boolean hasOpenMp() {
    return false;
  }

  /** A library under which, if it is preloaded, its clocks run at AFINA_CLOCK_RATE. */
  default Optional<Path> clockLibrary() throws IOException {
    return Optional.empty();
  }

  /** The version of each tool that builds it. */
  default Map<String, String> tools() {
    return Map.of();
  }

  /** The compiler's flags for each source that Afina may change. */
  default Map<Path, List<String>> flags() {
    return Map.of();
  }

  /**
   * The flags of each file that a project's build compiles, in a form that moves with the project.
   */
  default Map<String, List<String>> compileLines() {
    return Map.of();
  }

  /**
   * The shell line that builds the tuned program; empty if there is no build.
   *
   * @param copies where the tuned copy of each changed source is
   */
  default String buildCommand(Map<Path, Path> copies) {
    return "";
  }

  /**
   * The same with other {@code settings}, unless the program {@link #buildsInPlace}.
   *
   * @param hugePages a copy of {@link CompilerSettings#HUGE_PAGES}
   */
  default String buildCommand(Map<Path, Path> copies, CompilerSettings settings, Path hugePages) {
    return buildCommand(copies);
  }

  /** How the user can give their own build these {@code settings}, as lines to print. */
  default List<String> plainFlags(CompilerSettings settings, Path hugePages) {
    return List.of();
  }

  /**
   * The settings of {@code winner} as a recipe has them. Empty if nothing is compiled.
   *
   * @param counts where those of PGO are to be, from the root
   */
  default Optional<Recipe.Settings> recipeSettings(Configuration winner, Path counts) {
    return Optional.empty();
  }

  /** Empty if there is no build. */
  default Optional<ObservedBuild> observedBuild() {
    return Optional.empty();
  }

  /** Whether {@link #buildCommand} needs the changes to be applied to the user's files. */
  default boolean buildsInPlace() {
    return false;
  }

  /** {@code text} from a compiler, with the user's paths for those of Afina's copies. */
  default String inUsersTerms(String text) {
    return text;
  }

  /** How many configurations can be built in parallel. */
  default int buildsAtOnce() {
    return 1;
  }

  /**
   * Builds each {@link Configuration#compiled} that it has not built before. Nothing is left
   * running.
   */
  List<Build> build(List<Configuration> configurations, double limitSeconds) throws IOException;

  /** What the build of {@code configuration} has made, on top of the frozen files. */
  Snapshot filesOf(Configuration configuration);
}
