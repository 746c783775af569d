package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;

/**
 * A statement in lower case, without blanks, and with its character constants emptied. It maps each
 * character back to the source, so that a match in it can be replaced in the real statement.
 */
public final class NormalizedText {
  private final String statement;
  private final String text;
  private final int[] offsets;

  public NormalizedText(String statement) {
    this.statement = statement;
    StringBuilder kept = new StringBuilder();
    offsets = new int[statement.length()];
    char quote = 0;
    for (int at = 0; at < statement.length(); at++) {
      char next = statement.charAt(at);
      if (quote == 0 ? next > ' ' : next == quote) {
        boolean isQuote = next == '\'' || next == '"';
        quote = isQuote && quote == 0 ? next : 0;
        offsets[kept.length()] = at;
        kept.append(isQuote ? '\'' : Character.toLowerCase(next));
      }
    }
    text = kept.toString();
  }

  public String text() {
    return text;
  }

  /** Where the character at {@code index} stands in the statement. */
  public int start(int index) {
    return index < text.length() ? offsets[index] : statement.length();
  }

  /** The source offset just after the character that precedes {@code index}. */
  public int end(int index) {
    return index == 0 ? 0 : offsets[index - 1] + 1;
  }

  /** The index after the first pair of parentheses, such as that of {@code if (...)}. */
  public int afterParentheses() {
    int open = text.indexOf('(');
    return open < 0 ? text.length() : Brackets.skip(text, open);
  }
}
