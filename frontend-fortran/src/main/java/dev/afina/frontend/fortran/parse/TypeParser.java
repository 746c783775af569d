package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.parse.TypeSpec.Family;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Parses the type at the start of a declaration. */
final class TypeParser {
  private static final List<String> KEYWORDS =
      List.of(
          "integer",
          "real",
          "double precision",
          "complex",
          "double complex",
          "logical",
          "character");
  private static final Pattern BYTES = Pattern.compile("\\d{1,9}");

  private TypeParser() {}

  static Optional<TypeSpec> take(Cursor cursor) {
    int start = cursor.position();
    if (cursor.sees("type(") || cursor.sees("class(")) {
      boolean isPolymorphic = cursor.name().equalsIgnoreCase("class");
      TypeSpec type = named(cursor.enclosed());
      return Optional.of(
          isPolymorphic
              ? new TypeSpec(type.family(), type.kind(), type.derived(), cursor.since(start))
              : type);
    }
    if (cursor.take("byte")) {
      return Optional.of(new TypeSpec(Family.INTEGER, constant(1), "", cursor.since(start)));
    }
    return cursor.takeAny(KEYWORDS).map(keyword -> intrinsic(keyword, cursor, start));
  }

  /** The type in {@code type(...)} or in a type guard. */
  static TypeSpec named(String text) {
    Cursor cursor = new Cursor(text);
    return cursor
        .takeAny(KEYWORDS)
        .map(keyword -> intrinsic(keyword, cursor, 0))
        .filter(_ -> cursor.atEnd())
        .orElse(new TypeSpec(Family.DERIVED, Optional.empty(), text, text));
  }

  private static TypeSpec intrinsic(String keyword, Cursor cursor, int start) {
    Family family = Family.valueOf(keyword.toUpperCase(Locale.ROOT).replace(' ', '_'));
    Optional<Term> kind = Optional.empty();
    if (cursor.take("*") && !cursor.sees("(")) {
      int bytes = Integer.parseInt(cursor.take(BYTES).orElseThrow(ParseException::new));
      kind = constant(family == Family.COMPLEX ? bytes / 2 : bytes);
    } else if (cursor.sees("(")) {
      kind = Optional.of(TermParser.parse(cursor.enclosed().replaceFirst("(?i)^kind=", "")));
    }
    return new TypeSpec(family, kind, "", cursor.since(start).replaceFirst("(?i)^double", "$0 "));
  }

  private static Optional<Term> constant(int value) {
    return Optional.of(new Term.Constant(Integer.toString(value), ""));
  }
}
