package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.StatementLayout;
import dev.afina.frontend.fortran.scan.StatementLayout.Row;
import dev.afina.frontend.fortran.write.Margins.Shift;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Copies the author's statements, with their line breaks. The first copy of a statement gets its
 * comments, and those of the deleted statements before it.
 */
final class SourceCopier {
  private static final Pattern MARKED = Pattern.compile(" {5}[^\\s0]|\t[1-9]");
  private final SourceMap sourceMap;
  private final Structure structure;
  private final StepRange range;
  private final Style style;
  private final Margins margins;
  private final LineWriter lines;
  private final Set<Integer> surviving;
  private final Set<Integer> started = new HashSet<>();
  private final Set<Integer> written = new HashSet<>();

  /** {@code surviving} holds the steps that will be written, as found by a dry run. */
  SourceCopier(
      SourceMap sourceMap, Style style, Margins margins, LineWriter lines, Set<Integer> surviving) {
    this.sourceMap = sourceMap;
    this.structure = sourceMap.structure();
    this.range = sourceMap.wholeLines();
    this.style = style;
    this.margins = margins;
    this.lines = lines;
    this.surviving = surviving;
  }

  /** The steps that were written so far. */
  Set<Integer> written() {
    return written;
  }

  /** Writes the comment lines before the step at {@code position}, but only once. */
  void commentsOf(int position, Shift shift) {
    if (!started.add(position)) {
      return;
    }
    int first = position;
    while (first > range.first()
        && !surviving.contains(first - 1)
        && !written.contains(first - 1)) {
      first--;
    }
    IntStream.range(first, position)
        .forEach(at -> keepComments(at, shift.applyTo(margins.of(position))));
    commentsBefore(position, shift);
  }

  /** As {@link #commentsOf}, for a step about to be written. True for its first copy. */
  boolean startStatement(int position, Shift shift) {
    commentsOf(position, shift);
    return written.add(position);
  }

  /** Writes the comments of the steps up to {@code last} that were not written. */
  void keepCommentsThrough(int last) {
    IntStream.rangeClosed(range.first(), last)
        .filter(at -> !written.contains(at))
        .forEach(at -> keepComments(at, margins.at(0)));
  }

  private void keepComments(int position, String margin) {
    written.add(position);
    if (structure.isImplied(position)) {
      return;
    }
    if (started.add(position)) {
      commentsBefore(position, new Shift(margins.of(position), margin));
    }
    if (structure.isInert(position) && ownsLines(position)) {
      raw(position);
    } else if (structure.isInert(position)) {

      String lead = margins.labelled(structure.statement(position).labelText(), margin, "");
      lines.statement(lead, margin, sourceMap.text(position));
    } else {
      comments(position).forEach(comment -> lines.authorsComment(margin, comment));
    }
  }

  private void commentsBefore(int position, Shift shift) {
    if (position == range.first()) {
      return;
    }
    int from = structure.statement(position - 1).lastLine() + 1;
    IntStream.range(from, structure.statement(position).firstLine())
        .forEach(line -> lines.verbatim(shifted(line, shift)));
  }

  /** A comment or a directive, which moves with the code if it was indented like it. */
  private String shifted(int index, Shift shift) {
    String line = sourceMap.sourceLines().lines().get(index);
    String moved = shift.applyTo(line);
    return line.isBlank() || !fits(moved.stripTrailing()) ? line : moved;
  }

  /** The comments within the lines of a statement or a directive, without their first character. */
  List<String> comments(int position) {
    Statement statement = structure.statement(position);
    Map<Integer, String> rows = new HashMap<>();
    if (statement.isCode()) {
      sourceMap.layout(position).rows().forEach(row -> rows.put(row.line(), row.comment()));
    }
    return IntStream.rangeClosed(statement.firstLine(), statement.lastLine())
        .mapToObj(index ->
            rows.containsKey(index)
                ? rows.get(index).strip().replaceFirst("^!", "")
                : commentOf(sourceMap.sourceLines().lines().get(index).strip()))
        .map(String::strip)
        .filter(comment -> !comment.isEmpty())
        .toList();
  }

  private static String commentOf(String line) {
    return line.replaceFirst("(?is)^.(?:\\$|[a-z]{3}\\$)[^!]*!?|^.", "");
  }

  /** Writes the directive at {@code position} as it is. */
  void directive(int position, Shift shift) {
    startStatement(position, shift);
    Statement directive = structure.statement(position);
    IntStream.rangeClosed(directive.firstLine(), directive.lastLine())
        .forEach(line -> lines.verbatim(shifted(line, style.fixedForm() ? Shift.NONE : shift)));
  }

  /** Writes {@code text} with the layout of the statement at {@code position}. */
  void statement(int position, String label, String text, Shift shift) {
    boolean first = startStatement(position, shift);
    StatementLayout layout = sourceMap.layout(position);
    boolean same = text.equals(layout.text());

    boolean sameLabel = label.equals(structure.statement(position).labelText());
    Shift move = same && layout.rigid() ? Shift.NONE : shift;
    if (first && same && sameLabel && move.isNone() && ownsLines(position)) {
      raw(position);
      return;
    }
    String margin = move.applyTo(margins.of(position));
    String model = layout.rows().getFirst().lead();
    String lead = margins.labelled(label, margin, margins.written(position).isEmpty() ? "" : model);
    List<String> rows = rows(layout, same ? codes(layout) : divided(text, layout), lead, move);
    if (rows.isEmpty() || !(rows.stream().allMatch(this::fits) || (same && layout.rigid()))) {
      if (first) {
        comments(position).forEach(comment -> lines.authorsComment(margin, comment));
      }
      lines.statement(lead, margin, text);
    } else if (first) {
      withComments(layout, rows, margin, move);
    } else {
      rows.forEach(lines::line);
    }
  }

  private void withComments(StatementLayout layout, List<String> rows, String margin, Shift shift) {
    List<String> commented = new ArrayList<>();
    int next = layout.rows().getFirst().line();
    for (int index = 0; index < rows.size(); index++) {
      Row row = layout.rows().get(index);
      IntStream.range(next, row.line()).forEach(line -> commented.add(shifted(line, shift)));
      next = row.line() + 1;
      String comment = row.comment().strip();
      boolean stays = comment.startsWith("!") && fits(rows.get(index) + row.comment());
      commented.add(rows.get(index) + (stays ? row.comment() : "") + style.lineEnd());
      if (!stays && !comment.isEmpty()) {
        lines.authorsComment(margin, comment.replaceFirst("^!", "").strip());
      }
    }
    commented.forEach(lines::verbatim);
  }

  private List<String> rows(StatementLayout layout, List<String> codes, String lead, Shift shift) {
    return IntStream.range(0, codes.size())
        .mapToObj(index -> {
          Row row = layout.rows().get(index);
          return (index == 0 ? lead : continuation(row.lead(), shift))
              + codes.get(index)
              + row.tail();
        })
        .toList();
  }

  private String continuation(String lead, Shift shift) {
    Matcher mark = MARKED.matcher(lead);
    if (!style.fixedForm() || !mark.lookingAt()) {
      return shift.applyTo(lead);
    }
    int blanks = lead.length() - mark.end() + shift.to().length() - shift.from().length();
    return shift.isNone() ? lead : mark.group() + " ".repeat(Math.max(0, blanks));
  }

  private static List<String> codes(StatementLayout layout) {
    return layout.rows().stream().map(Row::code).toList();
  }

  /** {@code text}, row by row. Empty unless it has kept all of the author's line breaks. */
  private static List<String> divided(String text, StatementLayout layout) {
    List<String> codes =
        Stream.of(text.split(StatementLayout.BREAK, -1)).map(String::strip).toList();
    return codes.size() == layout.rows().size() && !codes.contains("") ? codes : List.of();
  }

  private boolean ownsLines(int position) {
    Statement statement = structure.statement(position);
    int next = position + 1;
    while (next < structure.size() && structure.isImplied(next)) {
      next++;
    }
    return margins.written(position).isPresent()
        && (next == structure.size()
            || structure.statement(next).firstLine() > statement.lastLine());
  }

  private void raw(int position) {
    Statement statement = structure.statement(position);
    sourceMap
        .sourceLines()
        .span(statement.firstLine(), statement.lastLine())
        .lines()
        .forEach(lines::verbatim);
  }

  private boolean fits(String line) {
    return style.columns(line) <= style.limit();
  }
}
