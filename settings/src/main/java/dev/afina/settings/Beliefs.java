package dev.afina.settings;

import dev.afina.tuner.race.Regression;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.NormalDistribution;

/** What the runs so far say of any combination. Its factors are single settings, and some pairs. */
final class Beliefs {
  /** How far a combination may be from the sum of its factors. */
  private static final double INTERACTION = 0.012;

  /** How much of the gain of changed sources a compiler may also make. */
  private static final double SHARED_GAIN = 0.16;

  private static final NormalDistribution NORMAL = new NormalDistribution(null, 0, 1);

  private final List<Regression.Prior<Integer>> priors = new ArrayList<>();

  /** The settings of each factor, by its number. */
  private final List<Set<Setting>> members = new ArrayList<>();

  private final List<Regression.Timing<Integer>> timings = new ArrayList<>();
  private final Map<Combination, Set<Integer>> factors = new HashMap<>();
  private Regression<Integer> regression;
  private int runCount = 1;
  private boolean hasOwnRun;

  /** The user's own settings have run for {@code seconds} at that {@code moment}. */
  Beliefs(List<Setting> settings, double seconds, double moment) {
    for (Setting one : settings) {
      add(Set.of(one), one.gain(), one.spread());
      settings.stream()
          .filter(other -> one.axis().compareTo(other.axis()) < 0)
          .forEach(other -> addPair(one, other));
    }
    timings.add(new Regression.Timing<>(Set.of(), seconds, moment));
    regression = new Regression<>(priors, timings, INTERACTION);
  }

  private void add(Set<Setting> factor, double gain, double spread) {
    priors.add(new Regression.Prior<>(members.size(), gain, spread));
    members.add(factor);
  }

  private void addPair(Setting one, Setting other) {
    double spread = 0.5 * Math.min(one.spread(), other.spread());
    Set<Setting> pair = Set.of(one, other);
    Set<Axis> forMemory = Set.of(Axis.STACK_ARRAYS, Axis.MALLOC, Axis.HUGE_PAGES);
    if (forMemory.contains(one.axis()) && forMemory.contains(other.axis())) {
      // They save the same page faults.
      add(pair, -0.8 * Math.min(one.gain(), other.gain()), 2 * spread);
    }
    if (one.axis() == Axis.SOURCES || other.axis() == Axis.SOURCES) {
      Setting sources = one.axis() == Axis.SOURCES ? one : other;
      Axis beside = (one.axis() == Axis.SOURCES ? other : one).axis();
      if (beside.mayReplaceRewrites()) {
        // These may find in the original what its rewrite gained, and do less for the new code.
        add(pair, Math.min(SHARED_GAIN, -sources.gain()) / 2, SHARED_GAIN / 2);
      }
      return;
    }
    boolean interact =
        (one.axis().isCompiler() && other.axis().changesObjects())
            || (one.axis() == Axis.LEVEL && other.axis() == Axis.TARGET)
            || (one.axis() == Axis.LTO && other.axis() == Axis.PGO);
    if (interact) {
      add(pair, 0, spread);
    }
  }

  private Set<Integer> factors(Combination combination) {
    return factors.computeIfAbsent(
        combination,
        _ ->
            IntStream.range(0, members.size())
                .filter(factor -> combination.settings().containsAll(members.get(factor)))
                .boxed()
                .collect(Collectors.toSet()));
  }

  void record(Combination combination, double seconds, double moment) {
    if (combination.equals(Combination.USERS) && !hasOwnRun) {
      // The first run of all found the caches cold, and would flatter every setting.
      hasOwnRun = true;
      timings.removeFirst();
    }
    runCount++;
    timings.add(new Regression.Timing<>(factors(combination), seconds, moment));
    regression = new Regression<>(priors, timings, INTERACTION);
  }

  int runCount() {
    return runCount;
  }

  double noise() {
    return regression.noise();
  }

  double gain(Combination combination) {
    return regression.gain(factors(combination));
  }

  /** After its tolls. */
  double worth(Combination combination) {
    return gain(combination) - combination.tolls();
  }

  double doubt(Combination one, Combination other) {
    return regression.doubt(factors(one), factors(other));
  }

  /**
   * What it would be worth, on average, to know whether {@code rival} is better than {@code
   * leader}.
   */
  double expectedImprovement(Combination rival, Combination leader) {
    double doubt = Math.max(1e-9, doubt(rival, leader));
    double score = (worth(rival) - worth(leader)) / doubt;
    return doubt * (score * NORMAL.cumulativeProbability(score) + NORMAL.density(score));
  }

  /** A {@link #worth} that is drawn as often as it is likely to be the true one. */
  ToDoubleFunction<Combination> draw(Random random) {
    ToDoubleFunction<Collection<Integer>> drawn = regression.draw(random);
    return combination -> drawn.applyAsDouble(factors(combination)) - combination.tolls();
  }
}
