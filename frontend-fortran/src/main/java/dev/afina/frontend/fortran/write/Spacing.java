package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.scan.StatementLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Gives printed statements the author's spacing, line breaks and spellings. */
final class Spacing {
  private static final int MOST_PAIRS = 1_000_000;

  /** A kind of gap: before or after one kind of token. An operator's two sides count as one. */
  private record Place(Token.Kind kind, boolean before, boolean nested) {
    static Place between(Token left, Token right) {
      boolean before = right.ownsGap(left);
      Token owner = before ? right : left;
      boolean isParenthesis = owner.kind() == Token.Kind.OPEN || owner.kind() == Token.Kind.CLOSE;
      boolean lopsided = isParenthesis || owner.kind() == Token.Kind.COMMA;
      return new Place(owner.kind(), before && lopsided, isParenthesis || owner.depth() > 0);
    }

    boolean isLearned() {
      return switch (kind) {
        case OPERAND, OTHER -> false;
        case OPEN -> !before;
        case CLOSE -> before;
        default -> true;
      };
    }
  }

  /** How many more of the author's gaps have a blank than have none. */
  private final Map<Place, Integer> votes = new HashMap<>();

  /** Learns the author's spacing from {@code statements}. */
  Spacing(Stream<String> statements) {
    statements
        .map(Token::all)
        .forEach(tokens -> {
          for (int at = 1; at < tokens.size(); at++) {
            Place place = Place.between(tokens.get(at - 1), tokens.get(at));
            String gap = tokens.get(at).gap();
            if (place.isLearned() && !gap.contains(StatementLayout.BREAK)) {
              votes.merge(place, gap.isEmpty() ? -1 : 1, Integer::sum);
            }
          }
        });
  }

  /** Respaces a new statement. */
  String of(String printed) {
    return of(printed, "");
  }

  /** Respaces a statement that was derived from {@code old}. */
  String of(String printed, String old) {
    List<Token> tokens = Token.all(printed);
    List<Token> authors = Token.all(old);
    int[] matches = matches(tokens, authors);
    StringBuilder text = new StringBuilder();
    for (int at = 0; at < tokens.size(); at++) {
      if (at > 0) {
        Token left = tokens.get(at - 1);
        Token right = tokens.get(at);
        int kept =
            right.ownsGap(left) ? matches[at] : matches[at - 1] < 0 ? -1 : matches[at - 1] + 1;
        boolean fits =
            kept > 0
                && kept < authors.size()
                && Place.between(authors.get(kept - 1), authors.get(kept))
                    .equals(Place.between(left, right));
        text.append(fits ? authors.get(kept).gap() : usualGap(left, right));
      }
      text.append(matches[at] < 0 ? tokens.get(at).text() : authors.get(matches[at]).text());
    }
    return text.toString();
  }

  /** Respaces an expression. {@code nested} tells whether it stands inside parentheses. */
  String fragment(String printed, boolean nested) {
    String framed = of(nested ? "(" + printed + ")" : printed);
    return nested ? framed.substring(1, framed.length() - 1).strip() : framed;
  }

  private String usualGap(Token left, Token right) {
    Place place = Place.between(left, right);
    Integer vote = votes.get(place);
    boolean tightLists = votes.getOrDefault(new Place(Token.Kind.COMMA, false, true), 0) < 0;
    if (vote == null || vote == 0) {
      return place.kind() == Token.Kind.SUM && place.nested() && tightLists ? "" : right.gap();
    }
    return vote > 0 ? " " : "";
  }

  /** Each token's match among the author's, or -1, by a weighted longest common subsequence. */
  private static int[] matches(List<Token> tokens, List<Token> authors) {
    int[] matches = new int[tokens.size()];
    Arrays.fill(matches, -1);
    if ((long) tokens.size() * authors.size() > MOST_PAIRS) {
      return matches;
    }
    List<String> keys = tokens.stream().map(Token::key).toList();
    List<String> oldKeys = authors.stream().map(Token::key).toList();
    int[][] best = new int[keys.size() + 1][oldKeys.size() + 1];
    for (int at = keys.size() - 1; at >= 0; at--) {
      for (int old = oldKeys.size() - 1; old >= 0; old--) {
        int weight = tokens.get(at).depth() == authors.get(old).depth() ? 3 : 1;
        int paired = keys.get(at).equals(oldKeys.get(old)) ? weight + best[at + 1][old + 1] : 0;
        best[at][old] = Math.max(paired, Math.max(best[at + 1][old], best[at][old + 1]));
      }
    }
    for (int at = 0, old = 0; at < keys.size() && old < oldKeys.size(); ) {
      if (best[at][old] == best[at + 1][old]) {
        at++;
      } else if (best[at][old] == best[at][old + 1]) {
        old++;
      } else {
        matches[at++] = old++;
      }
    }
    return matches;
  }

  /**
   * A word or a symbol of a statement.
   *
   * @param gap the blanks before it
   * @param depth how many parentheses are around it, without its own
   */
  private record Token(String gap, String text, Kind kind, int depth) {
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
}
