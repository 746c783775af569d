package dev.afina.jit.search;

import dev.afina.tuner.race.Regression;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;

/** What the timings so far say of each choice, by a {@link Regression}. */
public final class Effects {
  /** How far a candidate may be from the sum of its choices. */
  private static final double INTERACTION = 0.025;

  /**
   * One run.
   *
   * @param moment when it ended, in seconds from any fixed start
   */
  public record Timing(Combination candidate, double seconds, double moment) {}

  private final List<Choice> choices;
  private final Regression<Choice> regression;

  /** Needs at least one timing, and {@code choices} must include all that were timed. */
  public Effects(List<Choice> choices, List<Timing> timings) {
    this.choices = List.copyOf(choices);
    regression =
        new Regression<>(
            choices.stream()
                .map(each ->
                    new Regression.Prior<>(each, each.belief().gain(), each.belief().spread()))
                .toList(),
            timings.stream()
                .map(run ->
                    new Regression.Timing<>(
                        Set.copyOf(run.candidate().choices()), run.seconds(), run.moment()))
                .toList(),
            INTERACTION);
  }

  /** The standard deviation of the logarithm of a run's time. */
  public double noise() {
    return regression.noise();
  }

  /** Over the original. */
  public double speedup(Combination candidate) {
    return Math.exp(regression.gain(candidate.choices()));
  }

  /** The candidate of {@code allowed} choices that is expected to be fastest, after the tolls. */
  public Combination best(Predicate<Choice> allowed) {
    return bestUnder(regression::gain, allowed);
  }

  /** Thompson sampling: each candidate is drawn as often as it is likely to be the best. */
  public Combination draw(Predicate<Choice> allowed, Random random) {
    return bestUnder(regression.draw(random), allowed);
  }

  /** The axes are independent. */
  private Combination bestUnder(
      ToDoubleFunction<Collection<Choice>> supposed, Predicate<Choice> open) {
    ToDoubleFunction<Choice> net =
        choice -> supposed.applyAsDouble(List.of(choice)) - choice.belief().toll();
    Map<Axis, Choice> best = new EnumMap<>(Axis.class);
    choices.stream()
        .filter(choice -> net.applyAsDouble(choice) > 0 && open.test(choice))
        .sorted(Comparator.comparingDouble(net))
        .forEach(choice -> best.put(choice.axis(), choice));
    return new Combination(List.copyOf(best.values()));
  }
}
