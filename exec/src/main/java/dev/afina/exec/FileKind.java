package dev.afina.exec;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** What a file is, by its first bytes. */
public enum FileKind {
  ELF,
  SCRIPT,
  OTHER;

  /** A symbolic link is not followed. */
  public static FileKind of(Path file) throws IOException {
    if (!Files.isRegularFile(file, NOFOLLOW_LINKS)) {
      return OTHER;
    }
    try (InputStream stream = Files.newInputStream(file)) {
      String start = new String(stream.readNBytes(4), ISO_8859_1);
      if (start.equals("\177ELF")) {
        return ELF;
      }
      return start.startsWith("#!") ? SCRIPT : OTHER;
    }
  }

  /** False for a file that cannot be read. */
  public boolean matches(Path file) {
    try {
      return of(file) == this;
    } catch (IOException unreadable) {
      return false;
    }
  }
}
