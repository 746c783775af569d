package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.scan.Provenance;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.text.Edit;
import java.util.List;
import java.util.Optional;

/**
 * The text of a nest that has other statements on its first or its last line. New code breaks those
 * lines at their semicolons.
 *
 * @param original the nest's own text, as whole lines
 * @param before ends the line of the statements before it
 * @param after indents those after it
 */
public record SharedLines(
    int start, int end, SourceLines.Span original, String before, String after) {
  /**
   * For the statements from {@code first} through {@code last}. Empty if a line is not as the
   * compiler sees it, or has a label where it would be broken.
   */
  public static Optional<SharedLines> of(
      SourceLines lines,
      Optional<Statement> previous,
      Statement first,
      Statement last,
      Optional<Statement> next) {
    SourceLines.Span whole = lines.span(first.firstLine(), last.lastLine());
    String text = String.join("", whole.lines());
    int from = previous.isPresent() ? first.column() : 0;
    int to =
        next.map(statement -> text.length() - whole.lines().getLast().length() + statement.column())
            .orElse(text.length());
    if ((previous.isPresent() && !followsSemicolon(first, text, from))
        || next.filter(statement -> !followsSemicolon(statement, text, to)).isPresent()) {
      return Optional.empty();
    }
    String margin = text.substring(0, text.length() - text.stripLeading().length());
    String own =
        (previous.isPresent() ? margin : "")
            + (next.isPresent()
                ? text.substring(from, to).replaceFirst("[;\\s]+$", "") + lines.lineEnd()
                : text.substring(from));
    return Optional.of(
        new SharedLines(
            whole.start() + from,
            whole.start() + to,
            new SourceLines.Span(0, List.of(own.split("(?<=\n)", 0))),
            previous.isPresent() ? lines.lineEnd() : "",
            next.isPresent() ? margin : ""));
  }

  private static boolean followsSemicolon(Statement statement, String text, int offset) {
    return statement.label() == 0
        && statement.provenance() == Provenance.WRITTEN
        && text.regionMatches(offset, statement.text(), 0, 1)
        && text.substring(0, offset).stripTrailing().endsWith(";");
  }

  Edit replacedBy(String text) {
    return new Edit(start, end, before + text + after);
  }
}
