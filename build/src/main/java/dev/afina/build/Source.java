package dev.afina.build;

import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.SourceKind;
import dev.afina.frontend.Compilation;
import dev.afina.frontend.Directives;
import dev.afina.frontend.Language;
import dev.afina.frontend.text.SourceFile;
import java.nio.file.Path;

/**
 * A file that Afina may change, and how the build compiles it.
 *
 * @param path where the user keeps it, as an absolute path
 */
public record Source(Path path, SourceFile file, Compilation compilation) {
  public Language language() {
    return Language.of(path);
  }

  public SourceKind kind() {
    return SourceKind.of(path).orElseThrow();
  }

  public String textIn(Configuration configuration) {
    return configuration.sources().getOrDefault(path.toString(), file.stored());
  }

  public Directives directives() {
    return compilation.hasOpenMp() ? Directives.OPEN_MP : Directives.COMPILER_HINTS;
  }
}
