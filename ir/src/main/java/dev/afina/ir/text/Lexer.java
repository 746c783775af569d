package dev.afina.ir.text;

import dev.afina.ir.Origin;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Cuts a text into tokens, and hands them to the parser one at a time. */
final class Lexer {
  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "//.*",
              Syntax.WORD.pattern(),
              Syntax.REAL.pattern(),
              "[0-9]+",
              "\"(?:[^\"\\\\]++|\\\\.)*+\"",
              "`(?:[^`\\\\]++|\\\\.)*+`",
              "[<>=!]=|\\*\\*|<<|>>|&&|\\|\\|",
              "\\S"),
          Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  /** The last token is empty, and stands for the end of the text. */
  private record Token(String text, Origin origin) {}

  private final List<Token> tokens = new ArrayList<>();
  private int next;

  Lexer(String file, String text) {
    int line = 0;
    for (String characters : text.lines().toList()) {
      line++;
      for (Matcher token = TOKEN.matcher(characters); token.find(); ) {
        Origin origin = new Origin(file, line, token.start() + 1);
        if (token.group().equals("\"") || token.group().equals("`")) {
          throw new SyntaxError(origin, "this quote is not closed on its line");
        }
        if (!token.group().startsWith("//")) {
          tokens.add(new Token(token.group(), origin));
        }
      }
    }
    tokens.add(new Token("", new Origin(file, line + 1, 1)));
  }

  static String quoted(String text, String quote) {
    String escaped = text.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r");
    return quote + escaped.replace(quote, "\\" + quote) + quote;
  }

  String peek(int ahead) {
    return tokens.get(Math.min(next + ahead, tokens.size() - 1)).text();
  }

  Origin origin() {
    return tokens.get(next).origin();
  }

  String take() {
    return tokens.get(next++).text();
  }

  boolean accept(String text) {
    boolean found = peek(0).equals(text);
    next += found ? 1 : 0;
    return found;
  }

  /** The one of {@code choices} whose {@code text} comes next. */
  <T> Optional<T> accept(T[] choices, Function<T, String> text) {
    for (T choice : choices) {
      if (accept(text.apply(choice))) {
        return Optional.of(choice);
      }
    }
    return Optional.empty();
  }

  void expect(String text) {
    if (!accept(text)) {
      throw expected(text.isEmpty() ? "the end of the text" : "'" + text + "'");
    }
  }

  SyntaxError expected(String wanted) {
    String found = peek(0).isEmpty() ? "the end of the text" : "'" + peek(0) + "'";
    return new SyntaxError(origin(), "expected " + wanted + ", found " + found);
  }

  boolean atNumber() {
    return peek(peek(0).equals("-") ? 1 : 0).matches("[0-9]+");
  }

  long number() {
    if (!atNumber()) {
      throw expected("an integer");
    }
    Origin origin = origin();
    String digits = (accept("-") ? "-" : "") + take();
    try {
      return Long.parseLong(digits);
    } catch (NumberFormatException tooLarge) {
      throw new SyntaxError(origin, digits + " does not fit in 64 bits");
    }
  }

  int smallNumber(int least) {
    Origin origin = origin();
    long number = number();
    if (number < least || number > Integer.MAX_VALUE) {
      throw new SyntaxError(origin, number + " is not from " + least + " to " + Integer.MAX_VALUE);
    }
    return (int) number;
  }

  String string() {
    if (!peek(0).startsWith("\"")) {
      throw expected("a string");
    }
    return unquoted(take());
  }

  boolean atName() {
    return Syntax.isPlainName(peek(0)) || peek(0).startsWith("`");
  }

  String name() {
    if (!atName()) {
      throw expected("a name");
    }
    return peek(0).startsWith("`") ? unquoted(take()) : take();
  }

  /** Items with commas between them, from {@code open} through {@code close}. */
  <T> List<T> list(String open, Supplier<T> item, String close) {
    expect(open);
    List<T> items = new ArrayList<>();
    while (!accept(close)) {
      if (!items.isEmpty() && !accept(",")) {
        throw expected("',' or '" + close + "'");
      }
      items.add(item.get());
    }
    return items;
  }

  /** Just {@code count} items, in parentheses. */
  <T> List<T> list(int count, Supplier<T> item) {
    Origin origin = origin();
    List<T> items = list("(", item, ")");
    if (items.size() != count) {
      throw new SyntaxError(
          origin, "expected " + count + " in these parentheses, found " + items.size());
    }
    return items;
  }

  private static String unquoted(String token) {
    return ESCAPE
        .matcher(token.substring(1, token.length() - 1))
        .replaceAll(escape ->
            Matcher.quoteReplacement(escape.group(1).replace('n', '\n').replace('r', '\r')));
  }
}
