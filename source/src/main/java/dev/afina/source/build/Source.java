package dev.afina.source.build;

import dev.afina.source.Language;
import dev.afina.source.read.Compilation;
import dev.afina.source.read.Directives;
import dev.afina.source.text.SourceFile;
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

  public Directives directives() {
    return compilation.hasOpenMp() ? Directives.OPEN_MP : Directives.COMPILER_HINTS;
  }
}
