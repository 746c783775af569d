package dev.afina.tuner.compare;

import java.math.MathContext;
import java.util.Optional;

/**
 * How far apart two printed numbers are.
 *
 * @param size the larger of their magnitudes
 * @param lastDigit the unit of the last printed digit; 0 if both are whole numbers
 */
record Distance(double absolute, double size, double lastDigit) {
  /** Empty unless both fields are finite numbers. */
  static Optional<Distance> between(String one, String other) {
    boolean real = Line.isReal(one) || Line.isReal(other);
    return Line.valueOf(one)
        .flatMap(first ->
            Line.valueOf(other)
                .map(second ->
                    new Distance(
                        first.subtract(second, MathContext.DECIMAL128).abs().doubleValue(),
                        first.abs().max(second.abs()).doubleValue(),
                        real ? first.ulp().min(second.ulp()).doubleValue() : 0)));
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
