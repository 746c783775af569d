package dev.afina.build;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;

/** The first bytes by which kinds of file are known. */
enum Magic {
  ELF("\177ELF"),
  SCRIPT("#!");

  private final String bytes;

  Magic(String bytes) {
    this.bytes = bytes;
  }

  boolean begins(Path file) {
    if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      return false;
    }
    try (InputStream start = Files.newInputStream(file)) {
      return new String(start.readNBytes(bytes.length()), ISO_8859_1).equals(bytes);
    } catch (IOException unreadable) {
      return false;
    }
  }
}
