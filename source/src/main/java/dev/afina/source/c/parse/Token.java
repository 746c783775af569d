package dev.afina.source.c.parse;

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
    return isDirective() && text.split(" ", 3)[1].matches(names);
  }
}
