package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.FilePaths;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The texts that a compiler reads in place of the user's files, under the {@link InterposeLibrary}.
 */
record Substitutes(Path folder) {
  /** Names the folder. */
  static final String VARIABLE = "AFINA_SUBSTITUTES";

  void put(Path source, String text) throws IOException {
    Files.createDirectories(FilePaths.parent(copyOf(source)));
    Files.writeString(copyOf(source), text, ISO_8859_1);
  }

  boolean wasRead(Path source) {
    return Files.exists(Path.of(copyOf(source) + ".read"));
  }

  private Path copyOf(Path source) {
    return FilePaths.under(folder, FilePaths.real(source));
  }
}
