package dev.afina.loops.differential;

import java.util.List;

/**
 * The habits of a kernel's imaginary author.
 *
 * @param valueType of constants and most data
 * @param declaresInPlace whether counters and temporaries are declared inside the nest
 * @param oddity the chance, in percent, of each departure from a plain rectangular nest
 */
record Style(
    Dialect dialect,
    NumberType valueType,
    NumberType counterType,
    NumberType sizeType,
    boolean declaresInPlace,
    Aliasing aliasing,
    Spelling spelling,
    int oddity) {

  /** What the array arguments share. */
  enum Aliasing {
    /** Nothing, and the language says so. */
    RESTRICTED,
    /** Nothing, but only a test at run time can tell. */
    UNKNOWN,
    /** In some calls, {@code b} points into {@code a}, and row pointers repeat. */
    OVERLAPPING
  }

  /** How loops are written. */
  enum Spelling {
    PLAIN,
    /** Without needless braces, or with shared labels, {@code goto} and one-line {@code if}. */
    TERSE,
    /** With construct names. */
    NAMED,
    /** As {@code do concurrent}, so the iterations must be independent. */
    CONCURRENT
  }

  static Style random(Dialect dialect, Dice dice) {
    NumberType values =
        dice.among(List.of(NumberType.DOUBLE, NumberType.DOUBLE, NumberType.FLOAT, NumberType.INT));
    int oddity = dice.among(List.of(5, 15, 30));
    if (dialect != Dialect.C) {
      return new Style(
          dialect,
          values,
          NumberType.INT,
          NumberType.INT,
          false,
          dice.chance(15) ? Aliasing.OVERLAPPING : Aliasing.RESTRICTED,
          Spelling.PLAIN,
          oddity);
    }
    NumberType counters =
        dice.chance(55)
            ? NumberType.INT
            : dice.among(List.of(NumberType.LONG, NumberType.UNSIGNED, NumberType.SIZE));
    NumberType sizes = dice.chance(75) ? counters : NumberType.INT;
    Aliasing aliasing = dice.among(List.of(Aliasing.values()));
    return new Style(
        dialect, values, counters, sizes, dice.chance(50), aliasing, Spelling.PLAIN, oddity);
  }

  /** This style with any spelling. */
  Style varied(Dice dice) {
    List<Spelling> spellings =
        switch (dialect) {
          case C -> List.of(Spelling.PLAIN, Spelling.TERSE);
          case FIXED_FORM -> List.of(Spelling.PLAIN, Spelling.PLAIN, Spelling.TERSE);
          case FREE_FORM -> List.of(Spelling.values());
        };
    Spelling chosen = dice.among(spellings);
    return new Style(
        dialect,
        valueType,
        counterType,
        sizeType,
        declaresInPlace,
        chosen == Spelling.CONCURRENT ? Aliasing.RESTRICTED : aliasing,
        chosen,
        oddity);
  }

  boolean overlaps() {
    return aliasing == Aliasing.OVERLAPPING;
  }

  boolean isInteger() {
    return valueType == NumberType.INT;
  }

  /** Mostly the value type, but reals are sometimes mixed, so that a lost rounding shows. */
  NumberType dataType(Dice dice) {
    return !isInteger() && dice.chance(oddity)
        ? dice.among(List.of(NumberType.DOUBLE, NumberType.FLOAT))
        : valueType;
  }
}
