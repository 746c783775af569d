package dev.afina.cli.lsp;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import java.util.ArrayList;
import java.util.List;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.TextEdit;

/** Turns a new text into edits of whole lines, so that marks and folds on the others stay. */
final class LineEdits {
  private LineEdits() {}

  static List<TextEdit> between(String before, String after) {
    List<String> oldLines = lines(before);
    List<TextEdit> edits = new ArrayList<>();
    for (AbstractDelta<String> delta : DiffUtils.diff(oldLines, lines(after)).getDeltas()) {
      int first = delta.getSource().getPosition();
      Range range =
          new Range(startOf(first, oldLines), startOf(first + delta.getSource().size(), oldLines));
      edits.add(new TextEdit(range, String.join("", delta.getTarget().getLines())));
    }
    return edits;
  }

  /** Each line with its end, but for the last, which has none and may be empty. */
  private static List<String> lines(String text) {
    List<String> lines = new ArrayList<>();
    int start = 0;
    for (int end = text.indexOf('\n'); end >= 0; end = text.indexOf('\n', start)) {
      lines.add(text.substring(start, end + 1));
      start = end + 1;
    }
    lines.add(text.substring(start));
    return lines;
  }

  private static Position startOf(int line, List<String> lines) {
    return line < lines.size()
        ? new Position(line, 0)
        : new Position(line - 1, lines.getLast().length());
  }
}
