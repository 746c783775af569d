package dev.afina.source.c.parse;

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
          | (?:u8|[LuU])? (?: "(?:[^"\\\\\\n]++|\\\\\\r?.)*+" | '(?:[^'\\\\\\n]++|\\\\.)*+' )
          | \\.?\\d(?:[eEpP][+-]|[\\w.])*+
          | [\\w$\\x80-\\xFF]++
          | \\.\\.\\. | <<= | >>= | -> | \\+\\+ | -- | << | >> | && | \\|\\| | \\#\\#
          | [-+*/%&|^<>=!]= | .
          """,
          Pattern.COMMENTS | Pattern.DOTALL);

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
    while (lexeme.find()) {
      if (text.charAt(lexeme.start()) == '\n') {
        lines.add(new ArrayList<>());
      } else if (lexeme.start("blank") < 0) {
        lines.getLast().add(new Token(lexeme.group(), lexeme.start(), lexeme.end()));
      }
    }
    return lines;
  }
}
