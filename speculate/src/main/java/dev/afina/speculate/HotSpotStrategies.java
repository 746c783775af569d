package dev.afina.speculate;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The loop optimizer's strategies, limited to what HotSpot compiles well. */
final class HotSpotStrategies {
  private static final int MOST_FURTHER = 6;

  /** A chunk has few iterations of the outermost loop, and each thread needs a tile of them. */
  private static final int OUTER_TILE = 16;

  private static final Strategy.Jam JAM = new Strategy.Jam(4, 4);

  private HotSpotStrategies() {}

  /** The source's loops in their best order. */
  private static Strategy reordered(int threads) {
    return new Strategy(
        Strategy.Basis.SOURCE,
        Strategy.Fission.BY_SHAPE,
        Strategy.Tiles.NONE,
        0,
        Strategy.Jam.NONE,
        threads > 1
            ? Set.of(Feature.THREADS, Feature.SMALL_KERNELS)
            : Set.of(Feature.SMALL_KERNELS));
  }

  /**
   * The likely winners, which need no more than the dependence analysis. C2 keeps no element in a
   * register, and runs a sum one term at a time, so a jam gains even where tiles do not.
   */
  static List<Strategy> first(Nest nest, int threads) {
    // Each vector loop of C2's begins and ends with scalar iterations, so rows are cut only for
    // reuse.
    boolean reuses = nest.depth() > 2;
    Strategy jammed =
        reordered(threads)
            .with(
                reuses
                    ? Strategy.Tiles.of(OUTER_TILE, 64, 512)
                    : Strategy.Tiles.of(2L * JAM.outer(), 64, Integer.MAX_VALUE))
            .with(JAM)
            .with(Feature.EXPANSION);
    // A triangular solve has no loop to distribute, and its tiles are too short to share.
    Strategy aligned =
        jammed
            .with(Strategy.Basis.ALIGNED, Strategy.Fission.BY_SHAPE)
            .with(Strategy.Tiles.of(JAM.outer(), 64, Integer.MAX_VALUE))
            .without(Feature.THREADS);
    Strategy packed = jammed.with(Feature.PACKING).with(Strategy.Tiles.of(64, 64, 512));
    Stream<Strategy> usual =
        Stream.of(jammed, aligned, jammed.without(Feature.THREADS), reordered(threads));
    Stream<Strategy> packing = Stream.of(packed).filter(_ -> reuses);
    return (writesFlatArray(nest) ? Stream.concat(packing, usual) : Stream.concat(usual, packing))
        .distinct()
        .toList();
  }

  /** C2 vectorizes its kernel only on copies; see {@code RowWindows}. */
  private static boolean writesFlatArray(Nest nest) {
    Set<Variable> counters = Uses.counters(nest.nodes());
    List<Node> deepest = nest.nodes();
    for (int depth = nest.depth(); depth > 0; depth--) {
      int left = depth;
      deepest =
          deepest.stream()
              .filter(node -> node.depth() == left)
              .flatMap(node -> node.children().stream())
              .toList();
    }
    return Uses.assignments(deepest)
        .map(Node.Assign::written)
        .anyMatch(element ->
            element.variable().rank() == 1
                && Uses.reads(element).filter(counters::contains).distinct().count() > 1);
  }

  /** What Pluto does: its scheduler, tiles of 32 and threads. */
  static Strategy pluto(int threads) {
    return reordered(threads)
        .with(Strategy.Basis.DEEP, Strategy.Fission.BY_DEPTH)
        .with(new Strategy.Tiles(32, 32, 32, true));
  }

  /** The strategies to try after the {@link #first}. */
  static List<Strategy> further(Optimizer optimizer, int threads) {
    return optimizer.candidates(new Machine(threads, 32, 16, 32 << 10, 512 << 10)).stream()
        .map(Plan::strategy)
        .filter(strategy -> !strategy.jam().hasLanes() && !strategy.has(Feature.VECTOR_PARTS))
        .map(HotSpotStrategies::forHotSpot)
        .distinct()
        .limit(MOST_FURTHER)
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
        .with(Feature.SMALL_KERNELS)
        .with(strategy.jam().equals(Strategy.Jam.NONE) ? Strategy.Jam.NONE : JAM)
        .with(
            new Strategy.Tiles(
                Math.min(tiles.outer(), OUTER_TILE),
                tiles.middle(),
                tiles.inner(),
                tiles.everywhere()));
  }
}
