package dev.afina.loops.search;

/**
 * How many times as long as another a version takes.
 *
 * @param error the standard error of the ratio's logarithm
 */
record Estimate(double ratio, double error) {
  static final Estimate SAME = new Estimate(1, 0);

  /** The ratio, if it is off by so many standard errors. */
  double shifted(double errors) {
    return ratio * Math.exp(errors * error);
  }

  Estimate times(Estimate other) {
    return new Estimate(ratio * other.ratio, Math.hypot(error, other.error));
  }

  Estimate over(Estimate other) {
    return new Estimate(ratio / other.ratio, Math.hypot(error, other.error));
  }

  /** The weighted mean of this and a {@code later} one; or that one alone, if they conflict. */
  Estimate then(Estimate later) {
    Estimate change = later.over(this);
    if (Math.abs(Math.log(change.ratio)) >= 2 * change.error) {
      return later;
    }
    double weight = Math.pow(error / change.error, 2);
    return new Estimate(ratio * Math.pow(change.ratio, weight), error * later.error / change.error);
  }
}
