package dev.afina.frontend.fortran.scan;

import dev.afina.frontend.LineFilter;
import dev.afina.frontend.text.SourceFile;
import dev.afina.ir.Origin;
import java.util.List;

/** The lines of a source file as they are written, counted from 0 as statements count them. */
public final class SourceLines {
  /** Whole lines, with their line ends, and the offset in the file at which they start. */
  public record Span(int start, List<String> lines) {
    public int end() {
      return start + lines.stream().mapToInt(String::length).sum();
    }
  }

  private final SourceFile file;
  private final List<String> lines;
  private final int[] starts;

  public SourceLines(SourceFile file) {
    this.file = file;
    lines = List.of(file.text().split("(?<=\n)", -1));
    starts = new int[lines.size()];
    for (int index = 1; index < starts.length; index++) {
      starts[index] = starts[index - 1] + lines.get(index - 1).length();
    }
  }

  /** The lines, each with its line end. */
  public List<String> lines() {
    return lines;
  }

  public String lineEnd() {
    return file.lineEnd();
  }

  public Span span(int first, int last) {
    return new Span(starts[first], lines.subList(first, last + 1));
  }

  public Origin origin(Statement statement) {
    int line = statement.firstLine();
    return file.origin(
        starts[line] + Math.min(statement.column(), lines.get(line).stripTrailing().length()));
  }

  /** Whether {@code filter} selects any line from {@code first} through {@code last}. */
  public boolean meets(LineFilter filter, Statement first, Statement last) {
    return filter.meets(lineNumber(first.firstLine()), lineNumber(last.lastLine()));
  }

  /** The number that the line at {@code index} has in the file on disk. */
  public int lineNumber(int index) {
    return file.origin(starts[index]).line();
  }
}
