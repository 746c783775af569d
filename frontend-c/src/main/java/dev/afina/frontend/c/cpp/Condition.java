package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.Lexer;
import dev.afina.frontend.c.parse.Token;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The condition of an {@code #if}, {@code #ifdef}, {@code #ifndef} or {@code #elif}, or its
 * negation.
 *
 * @param names the identifiers in it; without any, as in {@code #if 0}, all builds agree on it
 * @param position of the directive among the {@link UnitTokens}
 * @param file the file that holds the directive
 * @param holds whether it is true in this build
 */
public record Condition(
    String expression,
    List<String> names,
    boolean isNegated,
    int position,
    Path file,
    boolean holds) {
  private static final Pattern OPERAND =
      Pattern.compile("(!?)(\\w+|defined ?\\( ?\\w+ ?\\)|defined \\w+)");

  public Condition(String expression, boolean isNegated, int position, Path file, boolean holds) {
    this(expression, namesIn(expression), isNegated, position, file, holds);
  }

  /** The condition of {@code directive}, whose tokens start with the "#". */
  static Condition of(List<Token> directive, int position, Path file, boolean holds) {
    String keyword = directive.get(1).text();
    String text = Token.spelling(directive.subList(2, directive.size()));
    if (keyword.endsWith("def")) {
      return new Condition(
          "defined(" + text + ")", keyword.endsWith("ndef"), position, file, holds);
    }
    Matcher operand = OPERAND.matcher(text);
    return operand.matches()
        ? new Condition(
            operand.group(2).replaceAll("defined\\W+(\\w+).*", "defined($1)"),
            !operand.group(1).isEmpty(),
            position,
            file,
            holds)
        : new Condition(text, false, position, file, holds);
  }

  public Condition negated() {
    return new Condition(expression, names, !isNegated, position, file, !holds);
  }

  private static List<String> namesIn(String expression) {
    return Lexer.tokens(expression).stream()
        .map(Token::text)
        .filter(word -> Lexer.isIdentifier(word) && !word.equals("defined"))
        .toList();
  }

  /** Whether it says only that {@code macro} is not defined. */
  boolean lacks(String macro) {
    return isNegated && expression.equals("defined(" + macro + ")");
  }

  /** Its text, fit to be an operand of {@code &&}. */
  public String text() {
    return (isNegated ? "!" : "")
        + (OPERAND.matcher(expression).matches() ? expression : "(" + expression + ")");
  }
}
