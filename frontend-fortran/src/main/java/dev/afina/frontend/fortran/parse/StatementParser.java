package dev.afina.frontend.fortran.parse;

import dev.afina.frontend.fortran.scan.Statement;
import java.util.Optional;

/** Parses one statement. Blanks mean nothing in Fortran, so the order of the attempts matters. */
public final class StatementParser {
  private StatementParser() {}

  /** Where a statement stands, which decides what {@code real functionf(n)} is. */
  public enum Place {
    BETWEEN_UNITS,
    BETWEEN_PROCEDURES,
    IN_BODY
  }

  /** Parses any statement. One that cannot be parsed becomes {@link Specification.Unparsed}. */
  public static Syntax parse(Statement statement, Place place) {
    if (!statement.isCode()) {
      return new Action.Directive();
    }
    String text = statement.text();
    try {
      return ActionParser.withEqualsSign(text)
          .map(Syntax.class::cast)
          .or(() -> place == Place.BETWEEN_UNITS ? UnitParser.module(text) : Optional.empty())
          .or(() -> place != Place.IN_BODY ? UnitParser.start(text) : Optional.empty())
          .or(() -> UnitParser.boundary(text))
          .or(() -> ActionParser.withKeyword(text))
          .orElseGet(() -> DeclarationParser.parse(text));
    } catch (ParseException failure) {
      return new Specification.Unparsed(
          text.matches("(?is)(use|implicit|common|equivalence|structure|union|include).*"));
    }
  }
}
