package dev.afina.tuner.compare;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line of output, seen as fixed words with numbers between them. */
final class Line {
  /** Also a time of day, an address, and the stars of a Fortran field that overflowed. */
  private static final Pattern FIELD =
      Pattern.compile(
          "(?i)0x\\p{XDigit}+|[-+]?(?:\\.?\\d[\\d.:]*(?:[ed][-+]?\\d+)?"
              + "|\\b(?:inf|infinity|nan)\\b)|\\*{3,}");

  /** A point that only ends a sentence does not make a count a real number. */
  private static final Pattern REAL = Pattern.compile("\\.\\d|[\\d.][eEdD][-+]?\\d");

  private final int number;
  private final int place;
  private final String text;
  private @Nullable Parts parts;

  private record Parts(String shape, List<String> fields) {}

  /**
   * Its {@code place} is its number among the lines of bare numbers, which a message does not move.
   */
  Line(int number, int place, String text) {
    this.number = number;
    this.place = place;
    this.text = text;
  }

  int number() {
    return number;
  }

  String text() {
    return text;
  }

  Line withText(String other) {
    return new Line(number, place, other);
  }

  /** What stays the same when only the numbers change. */
  String shape() {
    return parts().shape();
  }

  List<String> fields() {
    return parts().fields();
  }

  /** An output may have millions of lines, so each is split at most once. */
  private Parts parts() {
    if (parts == null) {
      List<String> fields = new ArrayList<>();
      String words =
          FIELD
              .matcher(text)
              .replaceAll(field -> {
                fields.add(field.group());
                return "#";
              });
      StringBuilder shape = new StringBuilder();
      words.chars().filter(code -> !Character.isWhitespace(code)).forEach(shape::appendCodePoint);
      parts = new Parts(shape.toString(), fields);
    }
    return parts;
  }

  /** Empty for a field that is no plain number, such as a time of day or a NaN. */
  static Optional<BigDecimal> valueOf(String field) {
    try {
      return Optional.of(
              new BigDecimal(
                  field
                      .substring(0, field.length() - (field.endsWith(":") ? 1 : 0))
                      .replace('d', 'e')
                      .replace('D', 'e')))
          .filter(value -> Double.isFinite(value.doubleValue()));
    } catch (NumberFormatException notANumber) {
      return Optional.empty();
    }
  }

  static boolean isReal(String field) {
    return REAL.matcher(field).find();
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
