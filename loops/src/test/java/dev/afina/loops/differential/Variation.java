package dev.afina.loops.differential;

/** A way in which a kernel depends on its {@link Configuration}. {@link Variations} adds it. */
enum Variation {
  REAL_TYPE,
  INTEGER_TYPE,
  /** A constant in a value, which may change its type too. */
  FACTOR,
  /** A constant in a subscript, a bound or a step. */
  EXTENT,
  /** A macro or function that gives a subscript, so that the dependences differ. */
  INDEX_FUNCTION,
  /** A macro or function that gives a value, and may read the nest's data or have a side effect. */
  VALUE_FUNCTION,
  STATEMENT_MACRO,
  /** Arrays that the first configuration declares to be apart, and that overlap in the second. */
  ALIAS,
  /** A scalar of the nest that only the second configuration reads afterwards. */
  LATER_READ,
  /** An OpenMP directive that only the second configuration has. */
  DIRECTIVE,
  /** A statement in or between the nests that only the second configuration has. */
  EXTRA_STATEMENT;

  /** Whether iterations that were independent still are. */
  boolean keepsIndependence() {
    return this == REAL_TYPE || this == INTEGER_TYPE || this == FACTOR || this == LATER_READ;
  }
}
