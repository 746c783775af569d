package dev.afina.frontend.c.parse;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Splits C text into tokens, without expanding anything and without skipping inactive code. */
public final class Lexer {
  private static final Pattern LEXEME =
      Pattern.compile(
          """
          (?<blank> [\\ \\t\\f\\r\\x0B]++ | \\\\\\r?\\n | /\\*.*?\\*/
              | //(?:[^\\\\\\n]++|\\\\\\r?\\n|\\\\)*+ )
          | (?:u8|[LuU])? R"(?<delimiter>[^()\\s]{0,16})\\( .*? \\)\\k<delimiter>"
          | (?:u8|[LuU])? (?: "(?:[^"\\\\\\n]++|\\\\\\r?.)*+" | '(?:[^'\\\\\\n]++|\\\\.)*+' )
          | \\.?\\d(?:[eEpP][+-]|'?[\\w.])*+
          | [\\w$\\x80-\\xFF]++
          | \\.\\.\\. | <<= | >>= | -> | \\+\\+ | -- | << | >> | && | \\|\\| | \\#\\#
          | [-+*/%&|^<>=!]= | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

  private static final String STAND_ALONE = "()[]{},;";

  private Lexer() {}

  /** The tokens of {@code text}, in which a "#" is an operator, as in the body of a macro. */
  public static List<Token> tokens(String text) {
    return lines(text).stream().flatMap(List::stream).toList();
  }

  /** The tokens of {@code text}, with each directive as one. */
  public static List<Token> tokensAndDirectives(String text) {
    List<Token> tokens = new ArrayList<>();
    for (List<Token> line : lines(text)) {
      if (line.size() > 1 && line.getFirst().is("#")) {
        String words = line.stream().map(Token::text).collect(Collectors.joining(" "));
        tokens.add(new Token(words, line.getFirst().start(), line.getLast().end()));
      } else {
        tokens.addAll(line);
      }
    }
    return tokens;
  }

  public static boolean isIdentifier(String token) {
    return Character.isJavaIdentifierStart(token.charAt(0));
  }

  private static List<List<Token>> lines(String text) {
    List<List<Token>> lines = new ArrayList<>();
    lines.add(new ArrayList<>());
    Matcher lexeme = LEXEME.matcher(text);
    int start = 0;
    while (start < text.length()) {
      char first = text.charAt(start);
      int end = start + 1;
      // Fast path: most of a file is blanks and brackets, for which the pattern is slow.
      if (first == '\n') {
        lines.add(new ArrayList<>());
      } else if (STAND_ALONE.indexOf(first) >= 0) {
        lines.getLast().add(new Token(String.valueOf(first), start, end));
      } else if (first != ' ' && lexeme.region(start, text.length()).lookingAt()) {
        end = lexeme.end();
        if (lexeme.start("blank") < 0) {
          lines.getLast().add(new Token(lexeme.group(), start, end));
        }
      }
      start = end;
    }
    return lines;
  }
}
