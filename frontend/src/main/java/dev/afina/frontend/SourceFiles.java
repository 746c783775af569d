package dev.afina.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.afina.exec.BadInput;
import dev.afina.frontend.text.SourceFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Reads the user's source files from disk. */
public final class SourceFiles {
  /** Syntax trees take about fifty times their text, and the heap is capped. */
  public static final int MAX_MEBIBYTES = 8;

  private static final Pattern LONE_CARRIAGE_RETURN = Pattern.compile("\\r[^\\r\\n]");

  private SourceFiles() {}

  /** The file at {@code path}. One that is missing, binary or too large is {@link BadInput}. */
  public static SourceFile read(Path path) throws IOException {
    return read(path, path);
  }

  /** As {@link #read(Path)}, for a file that messages are to call {@code name}. */
  public static SourceFile read(Path path, Path name) throws IOException {
    if (!Files.exists(path)) {
      throw new BadInput("missing-file", name + ": no such file");
    }
    if (!Files.isRegularFile(path)) {
      throw new BadInput("not-a-file", name + " is not a plain file");
    }
    requireSmall(name, Files.size(path));
    String stored = Files.readString(path, ISO_8859_1);
    requireText(name, stored);
    return new SourceFile(name, path, stored);
  }

  /** As {@link #read(Path)}, for bytes that have yet to be saved at {@code path}. */
  public static SourceFile unsaved(Path path, String bytes) {
    requireSmall(path, bytes.length());
    requireText(path, bytes);
    return new SourceFile(path, bytes);
  }

  private static void requireSmall(Path name, long size) {
    if (size > MAX_MEBIBYTES << 20) {
      throw new BadInput(
          "file-too-large",
          "%s is larger than the limit of %d MiB for a source file".formatted(name, MAX_MEBIBYTES));
    }
  }

  private static void requireText(Path name, String stored) {
    if (stored.indexOf('\0') >= 0) {
      throw new BadInput(
          "binary-file", name + " holds NUL bytes: it is binary, or UTF-16 text to save as UTF-8");
    }
    // gcc ends a line at a lone carriage return, while gfortran and diff do not.
    if (stored.indexOf('\r') >= 0 && LONE_CARRIAGE_RETURN.matcher(stored).find()) {
      throw new BadInput(
          "line-ends", name + " has lines that end in CR alone; save it with LF or CRLF");
    }
  }
}
