package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.Wording;
import dev.afina.frontend.fortran.scan.Wording.Row;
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
final class Copyist {
  private static final Pattern MARKED = Pattern.compile(" {5}[^\\s0]|\t[1-9]");
  private final Original original;
  private final Structure structure;
  private final Stretch stretch;
  private final Style style;
  private final Margins margins;
  private final Lines lines;
  private final Set<Integer> surviving;
  private final Set<Integer> introduced = new HashSet<>();
  private final Set<Integer> written = new HashSet<>();

  /** {@code surviving} holds the steps that will be written, as found by a dry run. */
  Copyist(Original original, Style style, Margins margins, Lines lines, Set<Integer> surviving) {
    this.original = original;
    this.structure = original.structure();
    this.stretch = original.wholeLines();
    this.style = style;
    this.margins = margins;
    this.lines = lines;
    this.surviving = surviving;
  }

  /** The steps that were written so far. */
  Set<Integer> written() {
    return written;
  }

  /**
   * Writes the comment lines before the step at {@code position}, unless they are written already.
   */
  void commentsOf(int position, Shift shift) {
    if (!introduced.add(position)) {
      return;
    }
    int first = position;
    while (first > stretch.first()
        && !surviving.contains(first - 1)
        && !written.contains(first - 1)) {
      first--;
    }
    IntStream.range(first, position)
        .forEach(at -> salvage(at, shift.applyTo(margins.of(position))));
    commentsBefore(position, shift);
  }

  /**
   * As {@link #commentsOf}, for a step that is about to be written. Returns true for its first
   * copy.
   */
  boolean introduce(int position, Shift shift) {
    commentsOf(position, shift);
    return written.add(position);
  }

  /** Writes the comments of the steps up to {@code last} that were not written. */
  void salvageThrough(int last) {
    IntStream.rangeClosed(stretch.first(), last)
        .filter(at -> !written.contains(at))
        .forEach(at -> salvage(at, margins.at(0)));
  }

  private void salvage(int position, String margin) {
    written.add(position);
    if (structure.isImplied(position)) {
      return;
    }
    if (introduced.add(position)) {
      commentsBefore(position, new Shift(margins.of(position), margin));
    }
    if (structure.isInert(position) && ownsLines(position)) {
      raw(position);
    } else if (structure.isInert(position)) {

      String lead = margins.labelled(structure.statement(position).labelText(), margin, "");
      lines.statement(lead, margin, original.text(position));
    } else {
      remarks(position).forEach(remark -> lines.remark(margin, remark));
    }
  }

  private void commentsBefore(int position, Shift shift) {
    if (position == stretch.first()) {
      return;
    }
    int from = structure.statement(position - 1).lastLine() + 1;
    IntStream.range(from, structure.statement(position).firstLine())
        .forEach(line -> lines.verbatim(shifted(line, shift)));
  }

  /** A comment or a directive, which moves with the code if it was indented like it. */
  private String shifted(int index, Shift shift) {
    String line = original.listing().lines().get(index);
    String moved = shift.applyTo(line);
    return line.isBlank() || !fits(moved.stripTrailing()) ? line : moved;
  }

  /** The comments within the lines of a statement or a directive, without their first character. */
  List<String> remarks(int position) {
    Statement statement = structure.statement(position);
    Map<Integer, String> rows = new HashMap<>();
    if (statement.isCode()) {
      original.wording(position).rows().forEach(row -> rows.put(row.line(), row.remark()));
    }
    return IntStream.rangeClosed(statement.firstLine(), statement.lastLine())
        .mapToObj(index ->
            rows.containsKey(index)
                ? rows.get(index).strip().replaceFirst("^!", "")
                : commentOf(original.listing().lines().get(index).strip()))
        .map(String::strip)
        .filter(remark -> !remark.isEmpty())
        .toList();
  }

  private static String commentOf(String line) {
    return line.replaceFirst("(?is)^.(?:\\$|[a-z]{3}\\$)[^!]*!?|^.", "");
  }

  /** Writes the directive at {@code position} as it is. */
  void directive(int position, Shift shift) {
    introduce(position, shift);
    Statement directive = structure.statement(position);
    IntStream.rangeClosed(directive.firstLine(), directive.lastLine())
        .forEach(line -> lines.verbatim(shifted(line, style.fixedForm() ? Shift.NONE : shift)));
  }

  /** Writes {@code text} with the layout of the statement at {@code position}. */
  void statement(int position, String label, String text, Shift shift) {
    boolean first = introduce(position, shift);
    Wording wording = original.wording(position);
    boolean same = text.equals(wording.text());

    boolean sameLabel = label.equals(structure.statement(position).labelText());
    Shift move = same && wording.rigid() ? Shift.NONE : shift;
    if (first && same && sameLabel && move.isNone() && ownsLines(position)) {
      raw(position);
      return;
    }
    String margin = move.applyTo(margins.of(position));
    String model = wording.rows().getFirst().lead();
    String lead = margins.labelled(label, margin, margins.written(position).isEmpty() ? "" : model);
    List<String> rows = rows(wording, same ? codes(wording) : divided(text, wording), lead, move);
    if (rows.isEmpty() || !(rows.stream().allMatch(this::fits) || (same && wording.rigid()))) {
      if (first) {
        remarks(position).forEach(remark -> lines.remark(margin, remark));
      }
      lines.statement(lead, margin, text);
    } else if (first) {
      withRemarks(wording, rows, margin, move);
    } else {
      rows.forEach(lines::line);
    }
  }

  private void withRemarks(Wording wording, List<String> rows, String margin, Shift shift) {
    List<String> remarked = new ArrayList<>();
    int next = wording.rows().getFirst().line();
    for (int index = 0; index < rows.size(); index++) {
      Row row = wording.rows().get(index);
      IntStream.range(next, row.line()).forEach(line -> remarked.add(shifted(line, shift)));
      next = row.line() + 1;
      String remark = row.remark().strip();
      boolean stays = remark.startsWith("!") && fits(rows.get(index) + row.remark());
      remarked.add(rows.get(index) + (stays ? row.remark() : "") + style.lineEnd());
      if (!stays && !remark.isEmpty()) {
        lines.remark(margin, remark.replaceFirst("^!", "").strip());
      }
    }
    remarked.forEach(lines::verbatim);
  }

  private List<String> rows(Wording wording, List<String> codes, String lead, Shift shift) {
    return IntStream.range(0, codes.size())
        .mapToObj(index -> {
          Row row = wording.rows().get(index);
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

  private static List<String> codes(Wording wording) {
    return wording.rows().stream().map(Row::code).toList();
  }

  /** {@code text}, row by row. Empty unless it has kept all of the author's line breaks. */
  private static List<String> divided(String text, Wording wording) {
    List<String> codes = Stream.of(text.split(Wording.BREAK, -1)).map(String::strip).toList();
    return codes.size() == wording.rows().size() && !codes.contains("") ? codes : List.of();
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
    original
        .listing()
        .span(statement.firstLine(), statement.lastLine())
        .lines()
        .forEach(lines::verbatim);
  }

  private boolean fits(String line) {
    return style.columns(line) <= style.limit();
  }
}
