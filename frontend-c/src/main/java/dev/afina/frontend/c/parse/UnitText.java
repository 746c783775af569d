package dev.afina.frontend.c.parse;

import dev.afina.frontend.text.Edit;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import java.nio.file.Path;

/**
 * What the parser reads for a file: its text, alone or in place of an {@code #include} of it.
 *
 * @param path of the file that is compiled
 * @param start the offset in {@code text} at which that of {@code file} begins
 */
public record UnitText(SourceFile file, Path path, String text, int start) {
  public static UnitText of(SourceFile file) {
    return new UnitText(file, file.path(), file.text(), 0);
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

  /** The edit of the file that replaces the text between two offsets. */
  public Edit edit(int from, int to, String replacement) {
    return new Edit(from - start, Math.min(to - start, file.text().length()), replacement);
  }
}
