package dev.afina.tuner.race;

import com.fasterxml.jackson.annotation.JsonIgnore;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/** How many times faster one version is than another, with its 95% confidence interval. */
public record Speedup(double estimate, double low, double high) {
  private static final double UPPER_QUANTILE = 0.975;

  /**
   * The ratio of the geometric means, with Student's interval on the logarithms. Noise is taken to
   * be the same share of the time on both sides, so that few runs of a slow original are enough.
   *
   * @return empty without a time on each side and three in all
   */
  public static Optional<Speedup> of(List<Double> originalSeconds, List<Double> candidateSeconds) {
    double[] original = logarithms(originalSeconds);
    double[] candidate = logarithms(candidateSeconds);
    int freedom = original.length + candidate.length - 2;
    if (original.length == 0 || candidate.length == 0 || freedom < 1) {
      return Optional.empty();
    }
    double error =
        noise(originalSeconds, candidateSeconds)
            * Math.sqrt(1.0 / original.length + 1.0 / candidate.length);
    double margin = error * new TDistribution(freedom).inverseCumulativeProbability(UPPER_QUANTILE);
    double centre = StatUtils.mean(original) - StatUtils.mean(candidate);
    return Optional.of(
        new Speedup(Math.exp(centre), Math.exp(centre - margin), Math.exp(centre + margin)));
  }

  /** The pooled standard deviation of the logarithms. It needs three times in all. */
  public static double noise(List<Double> originalSeconds, List<Double> candidateSeconds) {
    double squares =
        squaredDeviations(logarithms(originalSeconds))
            + squaredDeviations(logarithms(candidateSeconds));
    return Math.sqrt(squares / (originalSeconds.size() + candidateSeconds.size() - 2));
  }

  /** The estimate alone, for which one time on each side is enough. */
  public static double ratio(List<Double> originalSeconds, List<Double> candidateSeconds) {
    return geometricMean(originalSeconds) / geometricMean(candidateSeconds);
  }

  public static double geometricMean(List<Double> seconds) {
    return Math.exp(StatUtils.mean(logarithms(seconds)));
  }

  /** As in "1.50x (95% interval 1.40 to 1.61)". */
  public String phrase() {
    return String.format(Locale.ROOT, "%.2fx (95%% interval %.2f to %.2f)", estimate, low, high);
  }

  /** Whether the whole interval is above 1. */
  public boolean showsGain() {
    return low > 1;
  }

  /** Whether an interval half as wide again would show the gain too. */
  @JsonIgnore
  public boolean isBeyondDoubt() {
    return low * Math.sqrt(low / estimate) > 1;
  }

  private static double[] logarithms(List<Double> seconds) {
    return seconds.stream().mapToDouble(Math::log).toArray();
  }

  private static double squaredDeviations(double[] values) {
    return StatUtils.variance(values) * (values.length - 1);
  }
}
