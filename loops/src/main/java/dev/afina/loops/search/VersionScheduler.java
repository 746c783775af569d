package dev.afina.loops.search;

import dev.afina.loops.Workers;
import dev.afina.tuner.BudgetPlanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.ToIntFunction;

/**
 * Computes the next versions of several nests on all cores. The turn goes to the nest that has had
 * the least effort for its share of the run.
 */
final class VersionScheduler {
  /**
   * The first versions are the likeliest winners, so every nest has so many before any has more.
   */
  private static final int FIRST_VERSIONS = 3;

  /**
   * A nest with this share of the run, or with a step in the recipe, gets its first version even in
   * a round that is full.
   */
  private static final double LARGE_SHARE = 0.1;

  private final BudgetPlanner planner;
  private final CompileCost cost;

  /** The seconds that have gone into computing and compiling the versions of each nest. */
  private final Map<HotNest, Double> efforts = new HashMap<>();

  private final Map<HotNest, Integer> counts = new HashMap<>();

  VersionScheduler(BudgetPlanner planner, CompileCost cost) {
    this.planner = planner;
    this.cost = cost;
  }

  /**
   * What one round may take.
   *
   * @param seconds for computing plans, once there is a version
   * @param codeSize of all versions together, in characters
   * @param most how many versions each nest may have
   * @param refining whether the neighbours of the leaders come before plans of other shapes
   */
  record Quota(double seconds, double codeSize, ToIntFunction<HotNest> most, boolean refining) {}

  /** No plan is begun without {@code hasTime}. */
  Map<HotNest, List<NestVersion>> next(List<HotNest> nests, Quota quota, BooleanSupplier hasTime)
      throws IOException {
    Round round = new Round(nests, quota, hasTime);
    var _ = Workers.map(Collections.nCopies(Workers.COUNT, round), Round::work);
    return round.versions;
  }

  private final class Round {
    private final Quota quota;
    private final BooleanSupplier hasTime;
    private final double deadline;
    private final List<HotNest> free;
    private final Map<HotNest, List<NestVersion>> versions = new LinkedHashMap<>();
    private double codeSize;

    Round(List<HotNest> nests, Quota quota, BooleanSupplier hasTime) {
      this.quota = quota;
      this.hasTime = hasTime;
      deadline = planner.now() + quota.seconds();
      free = new ArrayList<>(nests);
    }

    Round work() {
      for (Optional<HotNest> nest = take(); nest.isPresent(); nest = take()) {
        double start = planner.now();
        Optional<NestVersion> version = nest.get().next(quota.refining(), this::isOpen);
        handIn(nest.get(), version, planner.now() - start);
      }
      return this;
    }

    private synchronized boolean isOpen() {
      return hasTime.getAsBoolean()
          && (versions.isEmpty() || (planner.now() < deadline && codeSize < quota.codeSize()));
    }

    private synchronized Optional<HotNest> take() {
      Optional<HotNest> next =
          free.stream()
              .min(
                  Comparator.<HotNest>comparingInt(
                          nest -> Math.min(FIRST_VERSIONS, counts.getOrDefault(nest, 0)))
                      .thenComparingDouble(
                          nest -> efforts.getOrDefault(nest, 0.0) / nest.shareWith(nest.fastest()))
                      .thenComparingDouble(nest -> -nest.share()))
              .filter(nest ->
                  isOpen()
                      || ((nest.share() >= LARGE_SHARE || nest.awaitsItsStep())
                          && !counts.containsKey(nest)
                          && hasTime.getAsBoolean()));
      next.ifPresent(free::remove);
      return next;
    }

    private synchronized void handIn(HotNest nest, Optional<NestVersion> version, double seconds) {
      int size = version.map(NestVersion::codeSize).orElse(0);
      efforts.merge(nest, seconds + cost.secondsFor(size), Double::sum);
      if (version.isPresent()) {
        List<NestVersion> own = versions.computeIfAbsent(nest, _ -> new ArrayList<>());
        own.add(version.get());
        counts.merge(nest, 1, Integer::sum);
        codeSize += size;
        if (own.size() < quota.most().applyAsInt(nest)) {
          free.add(nest);
        }
      }
    }
  }
}
