package dev.afina.frontend.fortran.parse;

import java.util.Optional;

/**
 * A type as it is declared.
 *
 * @param kind its kind parameter; {@code real*8} and {@code complex*16} have the kind 8
 * @param derived the name of a derived type, or nothing
 * @param spelled in the author's words
 */
public record TypeSpec(Family family, Optional<Term> kind, String derived, String spelled) {
  /** What a type's first keyword says. */
  public enum Family {
    INTEGER,
    REAL,
    DOUBLE_PRECISION,
    COMPLEX,
    DOUBLE_COMPLEX,
    LOGICAL,
    CHARACTER,
    DERIVED
  }

  /** The type that the keyword alone declares. */
  public static TypeSpec plain(Family family) {
    return new TypeSpec(family, Optional.empty(), "", Names.key(family.name()).replace('_', ' '));
  }
}
