package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A position in the text of a statement, which has no blanks. Keywords match in any case. */
final class Cursor {
  private static final Pattern NAME = Pattern.compile("[A-Za-z][\\w$]*");

  private final String text;
  private int position;

  Cursor(String text) {
    this.text = text;
  }

  int position() {
    return position;
  }

  /** What was read from {@code start} on. */
  String since(int start) {
    return text.substring(start, position);
  }

  String rest() {
    return text.substring(position);
  }

  boolean atEnd() {
    return position == text.length();
  }

  boolean sees(String word) {
    return text.regionMatches(true, position, word, 0, word.length());
  }

  boolean sees(Pattern pattern) {
    return pattern.matcher(text).region(position, text.length()).lookingAt();
  }

  boolean take(String word) {
    boolean seen = sees(word);
    position += seen ? word.length() : 0;
    return seen;
  }

  Optional<String> take(Pattern pattern) {
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return Optional.empty();
    }
    position = matcher.end();
    return Optional.of(matcher.group());
  }

  /** Takes the first of {@code words} that stands here. Blanks in the words are ignored. */
  Optional<String> takeAny(List<String> words) {
    for (String word : words) {
      if (take(word.replace(" ", ""))) {
        return Optional.of(word);
      }
    }
    return Optional.empty();
  }

  void expect(String word) {
    if (!take(word)) {
      throw new ParseException();
    }
  }

  void expectEnd() {
    if (!atEnd()) {
      throw new ParseException();
    }
  }

  boolean seesName() {
    return sees(NAME);
  }

  String name() {
    return take(NAME).orElseThrow(ParseException::new);
  }

  /** What stands inside the parentheses, square brackets or quotes that open here. */
  String enclosed() {
    if (atEnd() || "(['\"".indexOf(text.charAt(position)) < 0) {
      throw new ParseException();
    }
    int start = position;
    position = Brackets.skip(text, start);
    if (position - start < 2 || ")]'\"".indexOf(text.charAt(position - 1)) < 0) {
      throw new ParseException();
    }
    return text.substring(start + 1, position - 1);
  }

  /** The items of the list in parentheses that stands here; none if there is no list. */
  List<String> list() {
    return sees("(") ? Brackets.split(enclosed(), ",") : List.of();
  }
}
