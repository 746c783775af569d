package dev.afina.frontend.fortran.write;

import static dev.afina.frontend.fortran.write.Style.FIXED_MARGIN;

import dev.afina.frontend.fortran.scan.StatementLayout;
import dev.afina.frontend.text.Marker;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Lays out statements, directives and comments, with continuation lines where they are needed. */
final class LineWriter {
  private static final int COMFORTABLE_WIDTH = 100;
  private static final int LEAST_ROOM = 40;

  private static final String HANGING = "    ";
  private static final Pattern CONSTANT = Pattern.compile("(?:'[^']*+')++|(?:\"[^\"]*+\")++");
  private static final Pattern BREAK =
      Pattern.compile("(?<=[(%,])(?!/)|(?<=\\))(?=[-+*])|(?<=')(?!')|(?<![\\w'])(?=')");

  private final Style style;
  private final int width;
  private final StringBuilder text = new StringBuilder();
  private int depth;

  LineWriter(Style style, int depth) {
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
    return capped(style.margin() + style.indent().repeat(depth));
  }

  private String capped(String margin) {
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
    statement(margin(), margin(), statement);
  }

  /** {@code lead} is {@code margin}, perhaps with a label in it. */
  void statement(String lead, String margin, String broken) {
    String statement = broken.replace(StatementLayout.BREAK, " ");
    String start = style.columns(lead + statement) <= width ? lead : capped(lead);
    String text = withShortConstants(statement, margin);
    if (style.fixedForm()) {
      String blanks = " ".repeat(Math.max(0, style.columns(capped(margin)) - FIXED_MARGIN));
      wrap(text, start, "     " + style.continuationMark() + blanks + HANGING, "", true);
    } else {
      wrap(text, start, capped(margin) + HANGING, " &", true);
    }
  }

  /** Splits a character constant that fits no line into several, joined by {@code //}. */
  private String withShortConstants(String statement, String margin) {
    int room = width - style.columns(capped(margin) + HANGING + "// '' &");
    return CONSTANT
        .matcher(statement)
        .replaceAll(constant -> {
          String quote = constant.group().substring(0, 1);
          String inside = constant.group().substring(1, constant.group().length() - 1);
          String piece = "(?s)(?:%s%s|.){1,%d}".formatted(quote, quote, room / 2);
          return Matcher.quoteReplacement(
              inside.length() <= room
                  ? constant.group()
                  : Pattern.compile(piece)
                      .matcher(inside)
                      .results()
                      .map(part -> quote + part.group() + quote)
                      .collect(Collectors.joining(" // ")));
        });
  }

  void directive(String margin, String sentinel, String directive) {
    String start = style.fixedForm() ? sentinel : capped(margin) + sentinel;
    wrap(directive, start + " ", start + "& ", style.fixedForm() ? "" : " &", false);
  }

  /** Writes a short statement that only a build with OpenMP compiles. */
  void conditional(String statement) {
    line((style.fixedForm() ? "!$    " : margin() + "!$ ") + statement);
  }

  void comment(String comment) {
    String start = commentStart(margin());
    wrap(comment, start, start + "  ", "", false);
  }

  /** Writes one of the author's comments on lines of its own. */
  void authorsComment(String margin, String comment) {
    String start = capped(margin) + "! ";
    wrap(comment, start, start, "", false);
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

  private void wrap(
      String whole, String firstStart, String laterStart, String continued, boolean isCode) {
    String start = firstStart;
    String rest = whole;
    while (style.columns(start + rest) > width) {
      int room =
          Math.max(1, Math.min(rest.length() - 1, width - start.length() - continued.length()));
      String shape = isCode ? withoutConstants(rest) : rest;
      int cut = breakPoint(shape, room);
      while (room > 1 && style.columns(start + rest.substring(0, cut) + continued) > width) {
        cut = breakPoint(shape, --room);
      }
      boolean splitsToken = !continued.isEmpty() && !isBreak(shape, cut);
      line(start + rest.substring(0, cut) + (splitsToken ? "&" : continued));
      start =
          !splitsToken
              ? laterStart
              : laterStart.contains("&") ? laterStart.stripTrailing() : laterStart + "&";
      rest = rest.substring(cut).stripLeading();
    }
    line(start + rest);
  }

  /** {@code code} with its character constants masked, so that they offer no place to break. */
  private static String withoutConstants(String code) {
    return CONSTANT.matcher(code).replaceAll(constant -> "'".repeat(constant.group().length()));
  }

  /** The last place to break among those in the fewest parentheses, at a blank if possible. */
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
      return text.charAt(at - 1) == ',' ? 3 : 100;
    }
    boolean beforeTerm =
        Stream.of(" + ", " - ", " .and. ", " .or. ")
            .anyMatch(operator -> text.regionMatches(true, at, operator, 0, operator.length()));
    return beforeTerm || ",;".indexOf(text.charAt(at - 1)) >= 0
        ? 0
        : text.startsWith(" * ", at) || text.startsWith(" / ", at) ? 1 : 2;
  }

  private static boolean isBreak(String text, int at) {
    return at < text.length()
        && (text.charAt(at) == ' '
            || BREAK
                .matcher(text)
                .region(at, text.length())
                .useTransparentBounds(true)
                .lookingAt());
  }

  void line(String line) {
    text.append(line).append(style.lineEnd());
  }

  @Override
  public String toString() {
    return text.toString();
  }
}
