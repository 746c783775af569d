package dev.afina.frontend.fortran.scan;

import java.util.ArrayList;
import java.util.List;

/** Searches text while skipping brackets and quotes, without parsing it. */
public final class Brackets {
  private Brackets() {}

  /** The index after the bracket, character constant or single character at {@code start}. */
  public static int skip(String text, int start) {
    int depth = 0;
    int at = start;
    do {
      char next = text.charAt(at);
      if (next == '\'' || next == '"') {
        int close = text.indexOf(next, at + 1);
        at = close < 0 ? text.length() - 1 : close;
      } else if (next == '(' || next == '[') {
        depth++;
      } else if (next == ')' || next == ']') {
        depth--;
      }
      at++;
    } while (depth > 0 && at < text.length());
    return at;
  }

  /** Where {@code wanted} first stands outside all brackets, or -1. */
  public static int find(String text, String wanted, int from) {
    for (int at = from; at < text.length(); at = skip(text, at)) {
      if (text.startsWith(wanted, at)) {
        return at;
      }
    }
    return -1;
  }

  /** The pieces between the separators outside all brackets; none for an empty text. */
  public static List<String> split(String text, String separator) {
    List<String> pieces = new ArrayList<>();
    int start = 0;
    for (int at = find(text, separator, 0); at >= 0; at = find(text, separator, start)) {
      pieces.add(text.substring(start, at));
      start = at + separator.length();
    }
    if (!text.isEmpty()) {
      pieces.add(text.substring(start));
    }
    return pieces;
  }
}
