package dev.afina.frontend.fortran.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The layout of a statement in the source, line by line.
 *
 * @param rigid whether a character constant spans lines, so that they must not be changed
 */
public record StatementLayout(List<Row> rows, boolean rigid) {
  /** The blank that stands in {@link #text()} where a line ends between two tokens. */
  public static final String BREAK = "\f";

  private static final int MARK_COLUMN = 5;
  private static final Pattern TAB_FORM = Pattern.compile("[ \\d]{0,5}\t[1-9]?");
  private static final Pattern FREE_START = Pattern.compile("\\s*&?");

  /**
   * The part of a statement that stands on one line.
   *
   * @param lead what precedes the code: blanks, a label, a continuation mark, other statements
   * @param joint what separates this code from the next row's when they are joined into one line
   * @param tail the ampersand that follows the code, with the blanks before it
   * @param comment the comment that ends the line, with the blanks before it
   */
  public record Row(
      int line, String lead, String code, String joint, String tail, String comment) {}

  /** Finds the characters of {@code statement}, which must be code, in the lines of its file. */
  public static StatementLayout of(Statement statement, SourceLines sourceLines, Dialect dialect) {
    return new Tracer(statement, dialect).trace(sourceLines.lines());
  }

  /** The statement on one line, without its label and its comments. */
  public String text() {
    return rows.stream().map(row -> row.code + row.joint).collect(Collectors.joining()).strip();
  }

  /** Matches a statement's text, which has no blanks, against its source lines. */
  private static final class Tracer {
    private final Statement statement;
    private final Dialect dialect;
    private final String wanted;
    private final List<Row> rows = new ArrayList<>();
    private int found;
    private char quote;
    private boolean rigid;

    Tracer(Statement statement, Dialect dialect) {
      this.statement = statement;
      this.dialect = dialect;
      this.wanted = statement.text().replaceAll("[\\x00- ]", "");
    }

    StatementLayout trace(List<String> lines) {
      for (int index = statement.firstLine(); index <= statement.lastLine(); index++) {
        String line = lines.get(index).replaceFirst("\r?\n\\z", "");
        if (index == statement.firstLine() || !isComment(line, dialect)) {
          add(index, line);
        }
      }
      return new StatementLayout(List.copyOf(rows), rigid);
    }

    private void add(int index, String line) {
      int field = fieldStart(line);
      int limit =
          dialect.fixedForm() ? field + dialect.lineLimit() - MARK_COLUMN - 1 : line.length();
      int stop = Math.min(limit, line.length());
      int start = index == statement.firstLine() ? Math.max(statement.column(), field) : field;
      while (quote == 0 && start < stop && line.charAt(start) <= ' ') {
        start++;
      }
      int end = codeEnd(line, start, stop);
      String rest = line.substring(end);
      String tail = dialect.fixedForm() ? "" : rest.replaceFirst("(?s)^(\\s*&)?.*", "$1");
      String comment = rest.substring(tail.length()).replaceFirst("^\\s*;", "").stripTrailing();
      boolean endsInComment =
          comment.stripLeading().startsWith("!") || line.substring(end, stop).isBlank();
      if (!rows.isEmpty() && !dialect.fixedForm()) {
        joinIfSplit(line, field, start);
      }
      rigid |= quote != 0;
      String joint =
          quote == 0 ? BREAK : dialect.fixedForm() ? padding(limit - end) : tail.replace("&", "");
      rows.add(
          new Row(
              index,
              line.substring(0, start),
              line.substring(start, end),
              joint,
              tail,
              endsInComment ? comment : ""));
    }

    /** In free form, two ampersands without blanks may split a token. */
    private void joinIfSplit(String line, int field, int start) {
      Row above = rows.getLast();
      if (above.tail.equals("&") && start == field && line.startsWith("&", field - 1)) {
        rows.set(
            rows.size() - 1, new Row(above.line, above.lead, above.code, "", "&", above.comment));
      }
    }

    /** The blanks that pad a short fixed-form line; none if lines have no limit. */
    private static String padding(int blanks) {
      return blanks > Short.MAX_VALUE ? "" : " ".repeat(blanks);
    }

    private int fieldStart(String line) {
      Matcher start = (dialect.fixedForm() ? TAB_FORM : FREE_START).matcher(line);
      return start.lookingAt() ? start.end() : Math.min(MARK_COLUMN + 1, line.length());
    }

    private int codeEnd(String line, int start, int stop) {
      int end = start;
      for (int at = start; at < stop && found < wanted.length(); at++) {
        char next = line.charAt(at);
        if (next <= ' ') {
          continue;
        }
        boolean continues = next == '&' && !dialect.fixedForm() && line.substring(at + 1).isBlank();
        if (continues || next != wanted.charAt(found)) {
          break;
        }
        quote = next == quote ? 0 : quote == 0 && (next == '\'' || next == '"') ? next : quote;
        found++;
        end = at + 1;
      }
      return end;
    }
  }

  /** Whether {@code line} is blank or holds a comment alone. */
  public static boolean isComment(String line, Dialect dialect) {
    if (!dialect.fixedForm()) {
      return line.isBlank() || line.stripLeading().startsWith("!");
    }
    String field = line.substring(0, Math.min(line.length(), dialect.lineLimit()));
    return field.isBlank()
        || "Cc*!Dd".indexOf(field.charAt(0)) >= 0
        || (field.stripLeading().startsWith("!") && !field.startsWith("     !"));
  }
}
