package dev.afina.frontend.c.cpp;

import dev.afina.frontend.c.parse.Token;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * One definition of a macro.
 *
 * @param parameters empty if it is object-like
 */
public record Macro(String name, Optional<List<String>> parameters, List<Token> body) {
  /** Parses the tokens after "#define". */
  static Macro of(List<Token> tokens) {
    Token name = tokens.getFirst();
    if (tokens.size() == 1 || !tokens.get(1).is("(") || tokens.get(1).start() > name.end()) {
      return new Macro(name.text(), Optional.empty(), tokens.subList(1, tokens.size()));
    }
    List<Token> list = tokens.stream().skip(2).takeWhile(token -> !token.is(")")).toList();
    List<String> parameters =
        Pattern.compile(",")
            .splitAsStream(Token.spelling(list).replace(" ", ""))
            .filter(parameter -> !parameter.isEmpty())
            .map(
                parameter -> parameter.equals("...") ? "__VA_ARGS__" : parameter.replace("...", ""))
            .toList();
    return new Macro(
        name.text(), Optional.of(parameters), tokens.stream().skip(list.size() + 3L).toList());
  }

  public boolean isParameter(String word) {
    return parameters.isPresent() && parameters.get().contains(word);
  }

  /** The tokens of its body, without its parameters. */
  public List<String> words() {
    return body.stream().map(Token::text).filter(word -> !isParameter(word)).toList();
  }

  public boolean isSameAs(Macro other) {
    return parameters.equals(other.parameters)
        && body.stream()
            .map(Token::text)
            .toList()
            .equals(other.body.stream().map(Token::text).toList());
  }
}
