package dev.afina.source.text;

import com.github.difflib.DiffUtils;
import com.github.difflib.algorithm.myers.MyersDiff;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Gives a statement that was printed anew the blanks and the case of the one that it stems from.
 */
public final class Respacing {
  private static final String TEXT = "\\w*+(?:\"(?:[^\"\\\\]++|\\\\.)*+\"|'[^']*+')";
  private static final String NUMBER = "\\.?\\d(?:[eEdDqQpP][-+]\\d|\\w|\\.(?![a-zA-Z]++\\.))*+";
  private static final String WORD = "\\.[a-zA-Z]++\\.|[\\w$]++";
  private static final String SYMBOL =
      "->|\\*\\*|\\+\\+|--|&&|\\|\\||::|(?:<<|>>|[-+*/%&|^<>=!])=?|\\S";
  private static final Pattern TOKEN =
      Pattern.compile("(\\s*+)(" + String.join("|", TEXT, NUMBER, WORD, SYMBOL) + ")");
  private static final Pattern BLANK_IN_BRACKETS =
      Pattern.compile("[(\\[][^()\\[\\]]*(\\s[-+]|,\\s)");

  private record Token(String gap, String text) {}

  private final StringBuilder result = new StringBuilder();
  private final boolean tightInBrackets;
  private int depth;

  private Respacing(String author) {
    tightInBrackets = !BLANK_IN_BRACKETS.matcher(author).find();
  }

  /**
   * The tokens of {@code printed}, on one line.
   *
   * @param author the statement as it was written, without comments or continuation marks
   */
  public static String of(String printed, String author, boolean caseMatters) {
    Respacing respacing = new Respacing(author);
    for (AbstractDelta<Token> delta :
        DiffUtils.diff(
                tokens(author),
                tokens(printed),
                new MyersDiff<Token>((a, b) ->
                    caseMatters || a.text.matches(TEXT)
                        ? a.text.equals(b.text)
                        : a.text.equalsIgnoreCase(b.text)),
                null,
                true)
            .getDeltas()) {
      respacing.add(delta);
    }
    return respacing.result.toString().strip();
  }

  private static List<Token> tokens(String statement) {
    return TOKEN
        .matcher(statement)
        .results()
        .map(token -> new Token(token.group(1).replaceAll("\\s*\\R\\s*", " "), token.group(2)))
        .toList();
  }

  private void add(AbstractDelta<Token> delta) {
    List<Token> old = delta.getSource().getLines();
    List<Token> printed = delta.getTarget().getLines();
    for (int at = 0; at < printed.size(); at++) {
      Token token = printed.get(at);
      if (delta.getType() == DeltaType.EQUAL) {
        append(old.get(at).gap, old.get(at).text, token);
      } else if (at == 0 && !old.isEmpty()) {
        append(old.getFirst().gap, token.text, token);
      } else {
        append(depth > 0 && tightInBrackets ? "" : token.gap, token.text, token);
      }
    }
  }

  private void append(String gap, String text, Token printed) {
    // Two tokens that the printer kept apart must not run together into another.
    boolean joins =
        gap.isEmpty()
            && !result.isEmpty()
            && (result.charAt(result.length() - 1) + text)
                .matches("(?s)[\\w$.][\\w$.].*|[-+*/&|<>=!.][-+*/&|<>=!.].*");
    result.append(joins ? printed.gap : gap).append(text);
    depth += text.matches("[(\\[]") ? 1 : text.matches("[)\\]]") ? -1 : 0;
  }
}
