package dev.afina.tuner.history;

import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.function.Function;

/** Orders candidates by the gain that they promise for each second of a search. */
public final class Priorities {
  /** What the first candidate is taken to gain, as a logarithm, while nothing is known of it. */
  private static final double FIRST_GAIN = Math.log(3);

  /** The candidate in this place of the engine's order is taken to gain half as much. */
  private static final double HALVING_RANK = 4;

  private static final double USUAL_COST_SECONDS = 1;

  /** The most weight that dissimilar subjects have in total, against the engine's own estimate. */
  private static final double MOST_UNLIKE_WEIGHT = 2;

  /** The weight of that combined estimate, where one similar subject weighs 1. */
  private static final double WEIGHT_BESIDE_SIMILAR = 0.25;

  private Priorities() {}

  /**
   * The {@code candidates}, most promising first. Without any experience, they keep their order.
   *
   * @param trialSeconds what a trial adds to the cost of a candidate
   */
  public static <C> List<C> order(
      List<C> candidates, Function<C, List<Experience>> experience, double trialSeconds) {
    Map<C, Double> rates = new LinkedHashMap<>();
    for (C candidate : candidates) {
      double prior = FIRST_GAIN / (1 + rates.size() / HALVING_RANK);
      rates.computeIfAbsent(candidate, _ -> rate(experience.apply(candidate), prior, trialSeconds));
    }
    return rates.entrySet().stream()
        .sorted(Map.Entry.<C, Double>comparingByValue().reversed())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static double rate(List<Experience> known, double priorGain, double trialSeconds) {
    double gain = expected(known, Priorities::gain, priorGain);
    double cost =
        expected(
            known,
            each -> OptionalDouble.of(seconds(each.cost(), trialSeconds)),
            USUAL_COST_SECONDS + trialSeconds);
    return gain / cost;
  }

  /** A refused candidate cost no trial, so one that is refused quickly loses little rank. */
  private static double seconds(Cost cost, double trialSeconds) {
    return cost.seconds() + (cost.compileSeconds() > 0 ? trialSeconds : 0);
  }

  private static OptionalDouble gain(Experience experience) {
    return experience.speedup().stream().map(speedup -> Math.log(Math.max(1, speedup))).findFirst();
  }

  private static double expected(
      List<Experience> known, Function<Experience, OptionalDouble> measure, double prior) {
    DoubleSummaryStatistics unlike = new DoubleSummaryStatistics();
    DoubleSummaryStatistics similar = new DoubleSummaryStatistics();
    known.forEach(each -> measure.apply(each).ifPresent(each.similar() ? similar : unlike));
    double weight = Math.min(MOST_UNLIKE_WEIGHT, (double) unlike.getCount());
    double general = (weight * unlike.getAverage() + prior) / (weight + 1);
    return (similar.getSum() + WEIGHT_BESIDE_SIMILAR * general)
        / (similar.getCount() + WEIGHT_BESIDE_SIMILAR);
  }
}
