package dev.afina.frontend.c.write;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Changes the indentation of the author's lines. */
final class Indentation {
  /** Where tabs and blanks are mixed, a tab stands for this many columns. */
  private static final int TAB_STOP = 8;

  /** The leading blanks of a line that is not empty, spliced or an unindented directive. */
  private static final Pattern MARGIN =
      Pattern.compile("(?<=\\n)(?<!\\\\\\n|\\\\\\r\\n)(?!#)[ \\t]*+(?![\\r\\n])");

  private Indentation() {}

  /** Reindents all lines of {@code code} but the first, from {@code from} to {@code to}. */
  static String moved(String code, String from, String to) {
    return from.equals(to)
        ? code
        : MARGIN.matcher(code).replaceAll(margin -> moved(margin, from, to));
  }

  private static String moved(MatchResult margin, String from, String to) {
    String blanks = margin.group();
    if (blanks.startsWith(from) && !(to.endsWith(" ") && blanks.contains("\t"))) {
      return to + blanks.substring(from.length());
    }
    int width = Math.max(0, widthOf(blanks) - widthOf(from) + widthOf(to));
    return blanks.contains("\t")
        ? "\t".repeat(width / TAB_STOP) + " ".repeat(width % TAB_STOP)
        : " ".repeat(width);
  }

  /** The blanks that {@code inner} adds to {@code outer}, even if tabs and blanks are mixed. */
  static String between(String outer, String inner) {
    return inner.startsWith(outer)
        ? inner.substring(outer.length())
        : " ".repeat(Math.max(0, widthOf(inner) - widthOf(outer)));
  }

  private static int widthOf(String blanks) {
    return blanks
        .chars()
        .reduce(0, (width, blank) -> blank == '\t' ? (width / TAB_STOP + 1) * TAB_STOP : width + 1);
  }
}
