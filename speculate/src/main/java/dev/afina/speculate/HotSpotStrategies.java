package dev.afina.speculate;

import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The loop optimizer's strategies, limited to what HotSpot compiles well, the cheapest first. */
final class HotSpotStrategies {
  /** Each version that is tried costs the program some compilation. */
  private static final int MOST_PLANS = 8;

  /** A chunk has few iterations of the outermost loop, and each thread needs a tile of them. */
  private static final int OUTER_TILE = 16;

  /** C2 vectorizes only small bodies. */
  private static final Strategy.Jam SMALL_JAM = new Strategy.Jam(1, 4);

  private HotSpotStrategies() {}

  /** The source's loops in their best order. It needs only the dependence analysis. */
  static Strategy first(int threads) {
    return new Strategy(
        Strategy.Basis.SOURCE,
        Strategy.Fission.BY_SHAPE,
        Strategy.Tiles.NONE,
        0,
        Strategy.Jam.NONE,
        threads > 1 ? Set.of(Feature.THREADS) : Set.of());
  }

  /** What Pluto does: its scheduler, tiles of 32 and threads. */
  static Strategy pluto(int threads) {
    return first(threads)
        .with(Strategy.Basis.DEEP, Strategy.Fission.BY_DEPTH)
        .with(new Strategy.Tiles(32, 32, 32, true));
  }

  /** The strategies to try after the {@link #first}. */
  static List<Strategy> further(Optimizer optimizer, int threads, int most) {
    return optimizer.candidates(new Machine(threads, 32, 16, 32 << 10, 512 << 10)).stream()
        .map(Plan::strategy)
        .filter(strategy -> !strategy.jam().hasLanes() && !strategy.has(Feature.VECTOR_PARTS))
        .map(HotSpotStrategies::forHotSpot)
        .filter(strategy -> !strategy.equals(first(threads)))
        .distinct()
        .limit(Math.min(most, MOST_PLANS))
        .sorted(Comparator.comparing(HotSpotStrategies::isExpensive))
        .toList();
  }

  static boolean isExpensive(Strategy strategy) {
    return strategy.basis() == Strategy.Basis.DEEP || strategy.basis() == Strategy.Basis.FUSED;
  }

  private static Strategy forHotSpot(Strategy strategy) {
    Strategy.Tiles tiles = strategy.tiles();
    return strategy
        .without(Feature.VECTORS)
        .without(Feature.PACKING)
        .without(Feature.EXPANSION)
        .without(Feature.COMMUTING)
        .with(strategy.jam().equals(Strategy.Jam.NONE) ? Strategy.Jam.NONE : SMALL_JAM)
        .with(
            new Strategy.Tiles(
                Math.min(tiles.outer(), OUTER_TILE),
                tiles.middle(),
                tiles.inner(),
                tiles.everywhere()));
  }
}
