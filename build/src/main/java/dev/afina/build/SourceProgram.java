package dev.afina.build;

import dev.afina.exec.recipe.Recipe;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Configuration;
import dev.afina.frontend.Compilation;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A program that Afina builds from its sources. */
public interface SourceProgram extends Program {
  /** The ways to learn what a function of the math library has left in errno. */
  Pattern SEES_ERRNO = Pattern.compile("\\b(errno|perror|math_errhandling|v?(err|warn)\\h*\\()|%m");

  /**
   * The files that Afina may change, if any. Their locations and compilations lead into a view of
   * the frozen files, which front ends can read outside the sandbox.
   */
  List<Source> sources();

  Toolchain toolchain();

  @Override
  default boolean isCompiled() {
    return !toolchain().calls().isEmpty();
  }

  @Override
  default boolean hasOpenMp() {
    return toolchain().calls().stream()
        .flatMap(call -> call.flags().stream())
        .anyMatch(Compilation::enablesOpenMp);
  }

  @Override
  default Map<String, String> tools() {
    return toolchain().versions();
  }

  @Override
  default Optional<Recipe.Settings> recipeSettings(Configuration winner, Path counts) {
    return Optional.of(RecipeSettings.of(winner, toolchain(), counts));
  }

  /** Whether {@code pattern} is found in any source, header or build file. */
  default boolean mentions(Pattern pattern) throws IOException {
    for (Path copy : frozen().values()) {
      if (pattern.matcher(Files.readString(copy, StandardCharsets.ISO_8859_1)).find()) {
        return true;
      }
    }
    return false;
  }
}
