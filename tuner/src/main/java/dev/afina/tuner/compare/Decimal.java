package dev.afina.tuner.compare;

import org.jspecify.annotations.Nullable;

/**
 * A printed number as a count of units of its last digit. It is much quicker than a {@link
 * java.math.BigDecimal}, and gives the exact difference of two close numbers with the same unit.
 *
 * @param units rounded to a double
 * @param lowBits the same count modulo 2^64
 * @param exponent the unit's, to the base of ten
 */
record Decimal(double units, long lowBits, int exponent, boolean isReal) {
  /** Up to here, the rounding of {@link #units} stays far below 2^62. */
  private static final int MOST_DIGITS = 30;

  /** Up to here, no product leaves the normal range of a double. */
  private static final int LARGEST_EXPONENT = 270;

  /** Null unless {@code field} is a plain number within these limits. */
  static @Nullable Decimal parse(String field) {
    char[] text = field.toCharArray();
    int start = afterSign(text, 0);
    int point = -1;
    int at = start;
    double units = 0;
    long lowBits = 0;
    for (; at < text.length; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        units = 10 * units + digit;
        lowBits = 10 * lowBits + digit;
      } else if (text[at] == '.' && point < 0) {
        point = at;
      } else {
        break;
      }
    }
    int digits = at - start - (point < 0 ? 0 : 1);
    int decimals = point < 0 ? 0 : at - point - 1;
    int exponent = (at == text.length ? 0 : exponentAt(text, at)) - decimals;
    if (digits == 0 || digits > MOST_DIGITS || Math.abs(exponent) > LARGEST_EXPONENT) {
      return null;
    }
    int sign = text[0] == '-' ? -1 : 1;
    return new Decimal(sign * units, sign * lowBits, exponent, decimals > 0 || at < text.length);
  }

  /** It is out of range if the rest of the text is no short exponent. */
  private static int exponentAt(char[] text, int letter) {
    int invalid = 2 * LARGEST_EXPONENT;
    int start = afterSign(text, letter + 1);
    if ("eEdD".indexOf(text[letter]) < 0 || start == text.length || text.length - start > 4) {
      return invalid;
    }
    int exponent = 0;
    for (int at = start; at < text.length; at++) {
      if (text[at] < '0' || text[at] > '9') {
        return invalid;
      }
      exponent = 10 * exponent + text[at] - '0';
    }
    return text[start - 1] == '-' ? -exponent : exponent;
  }

  private static int afterSign(char[] text, int at) {
    return at < text.length && (text[at] == '-' || text[at] == '+') ? at + 1 : at;
  }

  /** To a number with the same {@link #exponent}. */
  Distance distanceTo(Decimal other) {
    double rough = Math.abs(units - other.units);
    double apart = rough < 0x1p62 ? Math.abs((double) (lowBits - other.lowBits)) : rough;
    double unit = Math.pow(10, exponent);
    return new Distance(
        unit * apart,
        unit * Math.max(Math.abs(units), Math.abs(other.units)),
        isReal || other.isReal ? unit : 0);
  }
}
