package dev.afina.tuner.compare;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * How far apart two printed numbers are.
 *
 * @param size the larger of their magnitudes
 * @param lastDigit the unit of the last printed digit; 0 if both are whole numbers
 */
record Distance(double absolute, double size, double lastDigit) {
  /** A point that only ends a sentence does not make a count a real number. */
  private static final Pattern REAL = Pattern.compile("\\.\\d|[\\d.][eEdD][-+]?\\d");

  /** Empty unless both fields are finite numbers. */
  static Optional<Distance> between(String one, String other) {
    Decimal first = Decimal.parse(one);
    Decimal second = Decimal.parse(other);
    return first != null && second != null && first.exponent() == second.exponent()
        ? Optional.of(first.distanceTo(second))
        : betweenAny(one, other);
  }

  /** The same, slowly, for numbers of any length and form. */
  static Optional<Distance> betweenAny(String one, String other) {
    boolean real = REAL.matcher(one).find() || REAL.matcher(other).find();
    return valueOf(one)
        .flatMap(first ->
            valueOf(other)
                .map(second ->
                    new Distance(
                        first.subtract(second, MathContext.DECIMAL128).abs().doubleValue(),
                        first.abs().max(second.abs()).doubleValue(),
                        real ? first.ulp().min(second.ulp()).doubleValue() : 0)));
  }

  /** Empty for a field that is no plain number, such as a time of day or a NaN. */
  private static Optional<BigDecimal> valueOf(String field) {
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

  boolean isReal() {
    return lastDigit > 0;
  }

  double relative() {
    return absolute == 0 ? 0 : absolute / size;
  }

  /** However close two reals are, they may be rounded to different last digits. */
  boolean isWithin(double allowed) {
    return absolute <= allowed + lastDigit;
  }
}
