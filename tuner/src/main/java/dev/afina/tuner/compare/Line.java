package dev.afina.tuner.compare;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A line of output, seen as fixed words with numbers between them.
 *
 * @param place its number among the lines of bare numbers, which a message before it does not move
 */
record Line(int number, int place, String text) {
  /** Also a time of day, an address, and the stars of a Fortran field that overflowed. */
  private static final Pattern FIELD =
      Pattern.compile(
          "(?i)0x\\p{XDigit}+|[-+]?(?:\\.?\\d[\\d.:]*(?:[ed][-+]?\\d+)?"
              + "|\\b(?:inf|infinity|nan)\\b)|\\*{3,}");

  /** A point that only ends a sentence does not make a count a real number. */
  private static final Pattern REAL = Pattern.compile("(?i).*(?:\\.\\d|[\\d.][ed][-+]?\\d).*");

  private static final Pattern BLANKS = Pattern.compile("\\s+");

  /** What stays the same when only the numbers change. */
  String shape() {
    return BLANKS.matcher(FIELD.matcher(text).replaceAll("#")).replaceAll("");
  }

  List<String> fields() {
    return FIELD.matcher(text).results().map(MatchResult::group).toList();
  }

  /** Empty for a field that is no plain number, such as a time of day or a NaN. */
  static Optional<BigDecimal> valueOf(String field) {
    try {
      return Optional.of(new BigDecimal(field.replaceFirst("[dD]", "e").replaceFirst("[.:]$", "")))
          .filter(value -> Double.isFinite(value.doubleValue()));
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  static boolean isReal(String field) {
    return REAL.matcher(field).matches();
  }

  /**
   * What this line shares with those that report the same thing. Bare numbers say nothing of what
   * they are, so only their place tells a time from a result.
   */
  String kind() {
    String shape = shape();
    return shape.chars().anyMatch(Character::isLetter) ? shape : shape + "@" + place;
  }
}
