package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Brackets;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Parses expressions. Like gfortran, it allows a sign after an operator. */
public final class TermParser {
  private static final int MOST_OPERANDS = 600;
  private static final int DEEPEST = 60;
  private static final Pattern NUMBER =
      Pattern.compile(
          "(?i)(\\d+(\\.(?![a-z]+\\.)\\d*)?|\\.\\d+)([edq][-+]?\\d+)?|\\.(true|false)\\.");
  private static final Pattern CHARACTERS = Pattern.compile("(?:'[^']*+')++|(?:\"[^\"]*+\")++");
  private static final Pattern KIND = Pattern.compile("\\w+");
  private static final Pattern KEYWORD = Pattern.compile("[A-Za-z][\\w$]*=(?!=)");
  private static final Pattern SIGN = Pattern.compile("[-+]");

  /** The binary operators other than {@code **}, from the loosest to the tightest. */
  private static final List<Pattern> LEVELS =
      Stream.of(
              "\\.(eqv|neqv|xor)\\.",
              "\\.or\\.",
              "\\.and\\.",
              "\\.(eq|ne|lt|le|gt|ge)\\.|[=/<>]=|[<>]",
              "[-+]",
              "\\*(?!\\*)|/(?![/=])")
          .map(regex -> Pattern.compile(regex, Pattern.CASE_INSENSITIVE))
          .toList();

  private static final int COMPARISON = 3;
  private static final int SUM = 4;

  private final Cursor cursor;
  private final int depth;
  private int operands;

  private TermParser(String text, int depth) {
    this.cursor = new Cursor(text);
    this.depth = depth;
  }

  /** Parses {@code text}. The result is opaque if it cannot be parsed, or is too large. */
  public static Term parse(String text) {
    return parse(text, 0);
  }

  private static Term parse(String text, int depth) {
    try {
      TermParser parser = new TermParser(text, depth);
      Term term = parser.level(0);
      parser.cursor.expectEnd();
      return term;
    } catch (ParseException failure) {
      return new Term.Opaque(text);
    }
  }

  /** Whether {@code term} is one character constant. */
  public static boolean isCharacters(Term term) {
    return term instanceof Term.Opaque(String text) && CHARACTERS.matcher(text).matches();
  }

  private Term level(int level) {
    if (level == LEVELS.size()) {
      return power();
    }
    if (level == COMPARISON && cursor.take(".not.")) {
      count();
      return new Term.Prefix(".not.", level(level));
    }
    Term left = operand(level);
    for (Optional<String> operator = cursor.take(LEVELS.get(level));
        operator.isPresent();
        operator = cursor.take(LEVELS.get(level))) {
      left = new Term.Infix(Names.key(operator.get()), left, operand(level));
    }
    return left;
  }

  private Term operand(int level) {
    Optional<String> sign = level >= SUM ? cursor.take(SIGN) : Optional.empty();
    if (sign.isEmpty()) {
      return level(level + 1);
    }
    count();
    return new Term.Prefix(sign.get(), operand(level));
  }

  private Term power() {
    Term base = primary();
    return cursor.take("**") ? new Term.Infix("**", base, operand(LEVELS.size() - 1)) : base;
  }

  private Term primary() {
    count();
    Optional<String> number = cursor.take(NUMBER);
    if (number.isPresent()) {
      String kind = cursor.take("_") ? cursor.take(KIND).orElseThrow(ParseException::new) : "";
      return new Term.Constant(number.get(), kind);
    }
    Optional<String> characters = cursor.take(CHARACTERS);
    if (characters.isPresent()) {
      return new Term.Opaque(characters.get());
    }
    if (cursor.sees("(") && !cursor.sees("(/")) {
      return group(cursor.list());
    }
    Term term = new Term.Name(cursor.name());
    while (cursor.sees("(") || cursor.sees("%")) {
      count();
      term =
          cursor.take("%")
              ? new Term.Component(term, cursor.name())
              : new Term.Applied(term, cursor.list().stream().map(this::argument).toList());
    }
    return term;
  }

  private Term group(List<String> items) {
    return switch (items.size()) {
      case 1 -> new Term.Group(inner(items.getFirst()));
      case 2 -> new Term.Pair(inner(items.getFirst()), inner(items.getLast()));
      default -> throw new ParseException();
    };
  }

  private Term argument(String text) {
    Matcher keyword = KEYWORD.matcher(text);
    if (keyword.lookingAt()) {
      return new Term.Keyword(
          text.substring(0, keyword.end() - 1), inner(text.substring(keyword.end())));
    }
    return Brackets.find(text, ":", 0) >= 0 ? new Term.Range(text) : inner(text);
  }

  private Term inner(String text) {
    return parse(text, depth + 1);
  }

  /** Limits a term's size, as later phases recurse over it. Inner terms get a smaller share. */
  private void count() {
    if (++operands > MOST_OPERANDS / (depth + 1) || depth > DEEPEST) {
      throw new ParseException();
    }
  }
}
