package dev.afina.frontend.c.parse;

import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * The text that is parsed for a file: the file alone, or its includer with the file's text in place
 * of the {@code #include}.
 *
 * @param path the file that is compiled
 * @param start the offset in {@code text} at which the text of {@code file} begins
 */
public record UnitText(SourceFile file, Path path, String text, int start) {
  public static UnitText of(SourceFile file) {
    return new UnitText(file, file.path(), file.text(), 0);
  }

  /** Where {@link #path} is read from, and so where the headers beside it are. */
  public Path location(Path directory) {
    Path known = isIncluded() ? path : file.location();
    return Files.exists(known) ? known.toAbsolutePath() : directory.resolve(path);
  }

  public boolean isIncluded() {
    return !path.equals(file.path());
  }

  public String lineEnd() {
    return file.lineEnd();
  }

  /** Whether the text between two offsets is the file's own. */
  public boolean owns(int from, int to) {
    return start <= from && to <= start + file.text().length();
  }

  public Origin origin(int offset) {
    return file.origin(Math.clamp(offset - start, 0, file.text().length()));
  }

  /** An edit of the file itself, for two offsets into {@link #text}. */
  public Edit edit(int from, int to, String replacement) {
    return new Edit(from - start, Math.min(to - start, file.text().length()), replacement);
  }
}
