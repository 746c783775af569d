package dev.afina.frontend.fortran.scan;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gathers characters into statements, for both source forms. */
final class StatementCollector {
  private static final int LABEL_DIGITS = 5;

  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder text = new StringBuilder();
  private final StringBuilder label = new StringBuilder();
  private Provenance provenance = Provenance.WRITTEN;
  private int firstLine;
  private int lastLine;
  private int column;
  private char quote;

  /** Takes the columns from {@code start} up to {@code end}, or up to a comment. */
  void add(Line line, int start, int end) {
    for (int at = start; at < end; at++) {
      char next = line.text().charAt(at);
      if (quote != 0) {
        append(next, line, at);
        quote = next == quote ? 0 : quote;
      } else if (next == '!') {
        return;
      } else if (next == ';') {
        finish();
      } else if (next > ' ') {
        append(next, line, at);
        quote = next == '\'' || next == '"' ? next : 0;
      }
    }
  }

  private void append(char next, Line line, int at) {
    if (text.isEmpty() && label.isEmpty()) {
      firstLine = line.index();
    }
    lastLine = line.index();
    if (line.provenance().compareTo(provenance) > 0) {
      provenance = line.provenance();
    }
    if (text.isEmpty() && next >= '0' && next <= '9' && label.length() < LABEL_DIGITS) {
      label.append(next);
      return;
    }
    if (text.isEmpty()) {
      column = line.index() == firstLine && provenance.compareTo(Provenance.ALIASED) <= 0 ? at : 0;
    }
    text.append(next);
  }

  /** Removes the {@code &} that ends what was added so far, and tells whether there was one. */
  boolean takeAmpersand() {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) <= ' ') {
      end--;
    }
    if (end == 0 || text.charAt(end - 1) != '&') {
      return false;
    }
    text.setLength(end - 1);
    return true;
  }

  void finish() {
    if (!text.isEmpty()) {
      int number = label.isEmpty() ? 0 : Integer.parseInt(label.toString());
      statements.add(
          new Statement(
              Statement.Kind.CODE,
              number,
              text.toString(),
              firstLine,
              lastLine,
              column,
              provenance));
    }
    text.setLength(0);
    label.setLength(0);
    provenance = Provenance.WRITTEN;
    quote = 0;
  }

  /** Takes a directive's line, of which {@code body} is what follows the sentinel. */
  void addDirective(Statement.Kind kind, Line line, String body, boolean continues) {
    String words = body.replaceAll("!.*|[\\s&]", "").toLowerCase(Locale.ROOT);
    int first = line.index();
    if (continues && !statements.isEmpty() && statements.getLast().kind() == kind) {
      Statement start = statements.removeLast();
      words = start.text() + words;
      first = start.firstLine();
    }
    statements.add(new Statement(kind, 0, words, first, line.index(), 0, line.provenance()));
  }

  List<Statement> statements() {
    finish();
    return List.copyOf(statements);
  }

  /** The prefix that makes a comment a directive or conditional code, such as {@code !$omp}. */
  record Sentinel(Statement.Kind kind, int length) {
    private static final Pattern PATTERN =
        Pattern.compile("(?i).(?:(\\$omp)|(\\$acc)|((?:gcc|dir|dec)\\$)|\\$(?=[\\s&\\d]))");

    /** The sentinel of {@code comment}, which starts with its comment character. */
    static Optional<Sentinel> of(String comment) {
      Matcher matcher = PATTERN.matcher(comment);
      return matcher.lookingAt()
          ? Optional.of(new Sentinel(kindOf(matcher), matcher.end()))
          : Optional.empty();
    }

    private static Statement.Kind kindOf(Matcher matcher) {
      if (matcher.group(1) != null) {
        return Statement.Kind.OPEN_MP;
      }
      if (matcher.group(2) != null) {
        return Statement.Kind.OPEN_ACC;
      }
      return matcher.group(3) != null ? Statement.Kind.HINT : Statement.Kind.CONDITIONAL;
    }
  }
}
