package dev.afina.source.fortran.write;

import dev.afina.source.text.Marker;
import java.util.stream.Stream;

/** Lays out statements, directives and comments, with continuation lines where they are needed. */
final class Lines {
  private static final int COMFORTABLE_WIDTH = 100;
  private static final int LEAST_ROOM = 40;
  private static final int FIXED_MARGIN = 6;
  private static final String HANGING = "    ";

  private final Style style;
  private final int width;
  private final StringBuilder text = new StringBuilder();
  private int depth;

  Lines(Style style, int depth) {
    this.style = style;
    this.depth = depth;
    this.width = Math.min(COMFORTABLE_WIDTH, style.limit());
  }

  /** Runs {@code body} one level further in. */
  void indented(Runnable body) {
    depth++;
    body.run();
    depth--;
  }

  /** The indentation here, which stops growing where it would leave too little room. */
  String margin() {
    String margin = style.margin() + style.indent().repeat(depth);
    return margin.substring(
        0, Math.min(margin.length(), Math.max(FIXED_MARGIN, width - LEAST_ROOM)));
  }

  boolean fits(String statement) {
    return style.columns(margin() + statement) <= width;
  }

  void keywords(String keywords) {
    statement(style.cased(keywords));
  }

  void statement(String statement) {
    String margin = margin();
    if (style.fixedForm()) {
      wrap(statement, margin, "     &" + margin.substring(FIXED_MARGIN) + HANGING, "");
    } else {
      wrap(statement, margin, margin + HANGING, " &");
    }
  }

  void directive(String sentinel, String directive) {
    if (style.fixedForm()) {
      wrap(directive, sentinel + " ", sentinel + "& ", "");
    } else {
      wrap(directive, margin() + sentinel + " ", margin() + sentinel + "& ", " &");
    }
  }

  void comment(String comment) {
    String start = commentStart(margin());
    wrap(comment, start, start + "  ", "");
  }

  /** A comment on one line, at an indentation of its own. */
  void marker(Marker marker, String margin) {
    line(commentStart(margin) + marker.text());
  }

  private String commentStart(String margin) {
    return style.fixedForm() ? style.cased("c") + " ".repeat(FIXED_MARGIN - 1) : margin + "! ";
  }

  /** Lines that are laid out already. */
  void verbatim(String lines) {
    text.append(lines);
  }

  private void wrap(String whole, String firstStart, String laterStart, String continued) {
    String start = firstStart;
    String rest = whole;
    while (style.columns(start + rest) > width) {
      int room =
          Math.max(1, Math.min(rest.length() - 1, width - start.length() - continued.length()));
      int cut = breakPoint(rest, room);
      while (room > 1 && style.columns(start + rest.substring(0, cut) + continued) > width) {
        cut = breakPoint(rest, --room);
      }
      boolean splitsToken = !continued.isEmpty() && !isBreak(rest, cut);
      line(start + rest.substring(0, cut) + (splitsToken ? "&" : continued));
      start =
          !splitsToken
              ? laterStart
              : laterStart.contains("&") ? laterStart.stripTrailing() : laterStart + "&";
      rest = rest.substring(cut).stripLeading();
    }
    line(start + rest);
  }

  /** The last of the places in the outermost parentheses, at a blank if there is one. */
  private static int breakPoint(String text, int room) {
    int best = room;
    int bestCost = Integer.MAX_VALUE;
    int nesting = 0;
    for (int at = 1; at <= room; at++) {
      char before = text.charAt(at - 1);
      nesting += before == '(' ? 1 : before == ')' ? -1 : 0;
      if (isBreak(text, at)) {
        int cost = 4 * nesting + awkwardness(text, at) + (at < room / 3 ? 20 : 0);
        if (cost <= bestCost) {
          best = at;
          bestCost = cost;
        }
      }
    }
    return best;
  }

  private static int awkwardness(String text, int at) {
    if (text.charAt(at) != ' ') {
      return 100;
    }
    boolean beforeTerm =
        Stream.of(" + ", " - ", " .and. ", " .or. ")
            .anyMatch(operator -> text.regionMatches(true, at, operator, 0, operator.length()));
    return beforeTerm || ",;".indexOf(text.charAt(at - 1)) >= 0
        ? 0
        : text.startsWith(" * ", at) || text.startsWith(" / ", at) ? 1 : 2;
  }

  private static boolean isBreak(String text, int at) {
    return at < text.length() && (text.charAt(at) == ' ' || "(%".indexOf(text.charAt(at - 1)) >= 0);
  }

  private void line(String line) {
    text.append(line).append(style.lineEnd());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
