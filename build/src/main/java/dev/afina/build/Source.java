package dev.afina.build;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Language;
import dev.afina.frontend.text.SourceFile;
import java.nio.file.Path;
import java.util.List;

/**
 * A file that Afina may change, and how the build compiles it.
 *
 * @param path where the user keeps it, as an absolute path
 * @param includers for a C++ header, the compiled files that lead to it; it has the compilation of
 *     the first
 */
public record Source(Path path, SourceFile file, Compilation compilation, List<Path> includers) {

  public Source(Path path, SourceFile file, Compilation compilation) {
    this(path, file, compilation, List.of());
  }

  public Language language() {
    return Language.of(includers.isEmpty() ? path : includers.getFirst());
  }

  public SourceKind kind() {
    return SourceKind.of(includers.isEmpty() ? path : includers.getFirst()).orElseThrow();
  }

  public String textIn(Configuration configuration) {
    return configuration.sources().getOrDefault(path.toString(), file.stored());
  }

  public Directives directives() {
    return compilation.hasOpenMp() ? Directives.OPEN_MP : Directives.COMPILER_HINTS;
  }
}
