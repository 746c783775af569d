package dev.afina.tuner.result;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.afina.exec.AtomicWrite;
import dev.afina.exec.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The folder that {@code --out} names. */
public record ResultFolder(Path folder) {
  public static final String RESULT = "result.json";
  public static final String REPORT = "report.html";
  public static final Path USUAL = Path.of("afina-out");

  /** Finds out now, and not when the budget is spent, that the result could not be stored. */
  public void requireWritable() throws IOException {
    Path existing = folder;
    while (!Files.exists(existing)) {
      existing = requireNonNull(existing.getParent());
    }
    if (!Files.isDirectory(existing) || !Files.isWritable(existing)) {
      throw new BadInput(
          "out-not-writable",
          "the result cannot be stored, since "
              + existing
              + " is not a writable folder; choose another --out");
    }
    if (!folder.endsWith(USUAL)) {
      requireOwn(RESULT, "\"verdict\"");
      requireOwn(REPORT, "<title>Afina");
    }
  }

  private void requireOwn(String name, String mark) throws IOException {
    Path file = folder.resolve(name);
    if (Files.isRegularFile(file) && !Files.readString(file, ISO_8859_1).contains(mark)) {
      throw new BadInput(
          "out-folder-in-use",
          file + " is not from Afina, and would be replaced; choose another --out");
    }
  }

  /** Writes result.json. */
  public void write(String json) throws IOException {
    AtomicWrite.write(Files.createDirectories(folder).resolve(RESULT), json.getBytes(UTF_8));
  }
}
