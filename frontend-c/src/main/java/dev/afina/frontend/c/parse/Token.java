package dev.afina.frontend.c.parse;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/**
 * A token of unexpanded text. A whole preprocessor directive is one token, whose text has a single
 * blank between its words.
 */
public record Token(String text, int start, int end) {
  public boolean is(String spelling) {
    return text.equals(spelling);
  }

  public boolean isDirective() {
    return text.startsWith("# ");
  }

  /** Whether this is one of the directives that {@code names} matches, such as "if|ifdef". */
  public boolean isDirective(String names) {
    return isDirective() && keyword().matches(names);
  }

  /** The name of this directive, such as "define"; empty for any other token. */
  public String keyword() {
    return isDirective() ? text.split(" ", 3)[1] : "";
  }

  /** {@code tokens} on one line, with one blank wherever the source had a gap. */
  public static String spelling(List<Token> tokens) {
    StringBuilder line = new StringBuilder();
    for (int index = 0; index < tokens.size(); index++) {
      boolean isApart = index > 0 && tokens.get(index - 1).end() < tokens.get(index).start();
      line.append(isApart ? " " : "").append(tokens.get(index).text());
    }
    return line.toString();
  }

  /** 1 if this opens a conditional, -1 if it closes one, and else 0. */
  public int nesting() {
    return isDirective("if|ifdef|ifndef") ? 1 : isDirective("endif") ? -1 : 0;
  }

  /** The text for messages, without a blank after the "#". */
  public String quoted() {
    return isDirective() ? "#" + text.substring(2) : text;
  }

  /** The position in {@code tokens} of the first one that starts at or after {@code offset}. */
  public static int indexAt(List<Token> tokens, int offset) {
    int found =
        Collections.binarySearch(
            tokens, new Token("", offset, offset), Comparator.comparingInt(Token::start));
    return found >= 0 ? found : -found - 1;
  }
}
