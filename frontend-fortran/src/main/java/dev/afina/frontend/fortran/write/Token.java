package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.parse.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A word or a symbol of a statement.
 *
 * @param gap the blanks before it
 * @param depth how many parentheses are around it, without its own
 */
record Token(String gap, String text, Kind kind, int depth) {
  private static final Pattern PATTERN =
      Pattern.compile(
          "(?i)(\\s*+)('[^']*+'|\"[^\"]*+\"|\\.[a-z]++\\."
              + "|\\.?\\d(?:[edq][-+]\\d|\\w|\\.(?![a-z]++\\.))*+|[\\w$]++|\\*\\*|[/<>=]=|\\S)");
  private static final Map<String, String> COMPARISONS =
      Map.of(".eq.", "==", ".ne.", "/=", ".lt.", "<", ".le.", "<=", ".gt.", ">", ".ge.", ">=");

  /** Tokens of one kind tend to be spaced alike. */
  enum Kind {
    OPERAND,
    OPEN,
    CLOSE,
    COMMA,
    EQUALS,
    SUM,
    PRODUCT,
    COMPARISON,
    LOGIC,
    OTHER
  }

  static List<Token> all(String statement) {
    List<Token> tokens = new ArrayList<>();
    int depth = 0;
    for (MatchResult found : PATTERN.matcher(statement).results().toList()) {
      boolean afterOperand = !tokens.isEmpty() && tokens.getLast().endsOperand();
      Kind kind = kindOf(key(found.group(2)), afterOperand);
      depth -= kind == Kind.CLOSE ? 1 : 0;
      tokens.add(new Token(found.group(1), found.group(2), kind, depth));
      depth += kind == Kind.OPEN ? 1 : 0;
    }
    return tokens;
  }

  private static Kind kindOf(String key, boolean afterOperand) {
    return switch (key) {
      case "(" -> Kind.OPEN;
      case ")" -> Kind.CLOSE;
      case "," -> Kind.COMMA;
      case "=" -> Kind.EQUALS;
      case "+", "-" -> afterOperand ? Kind.SUM : Kind.OTHER;
      case "*", "/" -> afterOperand ? Kind.PRODUCT : Kind.OTHER;
      case "==", "/=", "<", "<=", ">", ">=" -> Kind.COMPARISON;
      case ".and.", ".or.", ".eqv.", ".neqv." -> Kind.LOGIC;
      case "**", ":", "%", ".not." -> Kind.OTHER;
      default -> Kind.OPERAND;
    };
  }

  private static String key(String text) {
    String key = text.matches("(?s)['\"].*") ? text : Names.key(text);
    return COMPARISONS.getOrDefault(key, key);
  }

  /** The same for all spellings of this token. */
  String key() {
    return key(text);
  }

  boolean endsOperand() {
    return kind == Kind.OPERAND || kind == Kind.CLOSE;
  }

  /** Whether the gap between {@code before} and this token is spaced by this token's kind. */
  boolean ownsGap(Token before) {
    return before.endsOperand() && kind != Kind.OPERAND;
  }
}
