package dev.afina.tuner.change;

import java.nio.file.Path;

/**
 * New contents for a file. Both contents hold one byte to a character (ISO-8859-1).
 *
 * @param before what the file held when it was read
 */
public record FileChange(Path file, String before, String after) {
  /** The contents of a file that is not there. No bytes are read as this. */
  public static final String ABSENT = "\uFFFF";

  FileChange reversed() {
    return new FileChange(file, after, before);
  }
}
