package dev.afina.schedule;

import dev.afina.schedule.arrange.Strategy;
import dev.afina.schedule.arrange.Strategy.Basis;
import dev.afina.schedule.arrange.Strategy.Feature;
import dev.afina.schedule.arrange.Strategy.Fission;
import dev.afina.schedule.arrange.Strategy.Jam;
import dev.afina.schedule.arrange.Strategy.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which strategies to try on a machine, and in what order. */
record SearchSpace(Machine machine) {
  private static final int SMALLEST_TILE = 3;
  private static final int LARGEST_TILE = 8192;
  private static final int LARGEST_FACTOR = 14;

  /** Several rows of an inner tile stay in the first cache, and a whole operand in the second. */
  Tiles cacheTiles() {
    int rows = size(machine.level2Bytes() / 8192);
    return new Tiles(rows, rows, size(machine.level1Bytes() / 64), false);
  }

  private Strategy reordered() {
    Strategy serial =
        new Strategy(
            Basis.SOURCE, Fission.BY_SHAPE, Tiles.NONE, 0, Jam.NONE, Set.of(Feature.VECTORS));
    return machine.threads() > 1 ? serial.with(Feature.THREADS) : serial;
  }

  /**
   * Cache tiles around a jammed kernel. Its operands may spill, which costs little; what counts is
   * how often each element that comes from the second cache is used.
   */
  Strategy shaped() {
    return reordered()
        .with(cacheTiles())
        .with(machine.vectorRegisters() > 16 ? new Jam(4, 6) : new Jam(6, 6));
  }

  /**
   * Sums that stay in registers. The rows of a block stay in the first cache, and the packed
   * operand of the lanes fills a part of the second.
   */
  private Strategy inLanes() {
    int depth = size(machine.level1Bytes() / 128);
    int width = size(Math.min(machine.level2Bytes(), 1 << 20) / 24 / depth);
    return reordered()
        .with(Feature.PACKING)
        .with(new Tiles(size(8 * depth), depth, width, false))
        .with(new Jam(machine.vectorRegisters() > 16 ? 8 : 6, 2, machine.vectorBytes()));
  }

  /**
   * The author's loops come first, since isl's scheduler can take seconds. But a trial takes longer
   * still, so what is likely to win comes before the rest.
   */
  List<Strategy> candidates(Traits traits) {
    Strategy reordered = reordered();
    Strategy shaped = shaped();
    Tiles tiles = shaped.tiles();
    Strategy packed = shaped.with(Feature.PACKING);
    Strategy lanes = inLanes();
    Strategy jammed = reordered.with(new Jam(4, 4));
    Strategy split = jammed.with(Basis.SPLIT, Fission.BY_SHAPE);
    Strategy deep = shaped.with(Basis.DEEP, Fission.BY_SHAPE);
    Strategy deepLanes =
        lanes
            .with(Basis.DEEP, Fission.BY_SHAPE)
            .with(resized(lanes.tiles(), size(lanes.tiles().outer() / 16), 1, 1));
    Strategy timeTiled =
        deep.with(Jam.NONE)
            .with(
                new Tiles(
                    size(tiles.outer() / 4), size(tiles.middle() / 4), 2 * tiles.inner(), false));
    Strategy diamonds =
        timeTiled
            .with(Feature.PARTIAL_DIAMONDS)
            .with(
                new Tiles(
                    size(tiles.outer() / 2), size(tiles.outer() / 2), 2 * tiles.inner(), false));
    List<Strategy> likely = new ArrayList<>();
    if (traits.contracts()) {
      likely.addAll(List.of(lanes, packed));
    }
    likely.addAll(
        switch (traits.outermost()) {
          case INDEPENDENT -> List.of(shaped, shaped.withInnerChoice(1), reordered, jammed);
          case REPEATS ->
              List.of(
                  shaped, timeTiled, reordered, diamonds, timeTiled.with(new Jam(6, 6)), jammed);
          case ADVANCES ->
              List.of(shaped, deep, deepLanes, deep.with(Feature.PACKING), split, reordered);
        });
    if (traits.commutes()) {
      Stream.of(deep, jammed, reordered)
          .forEach(
              strategy -> likely.add(Math.min(2, likely.size()), strategy.with(Feature.COMMUTING)));
    }
    List<Strategy> others =
        List.of(
            shaped.withInnerChoice(1),
            jammed,
            split,
            deep,
            timeTiled,
            deep.withInnerChoice(1),
            lanes,
            reordered.with(Basis.SOURCE, Fission.NONE),
            reordered.with(Basis.SOURCE, Fission.FULL),
            reordered.with(Basis.FUSED, Fission.NONE),
            shaped.without(Feature.THREADS),
            jammed.without(Feature.THREADS),
            reordered.without(Feature.THREADS),
            jammed.with(Basis.DEEP, Fission.BY_DEPTH).with(Feature.READ_REUSE));
    return Stream.concat(likely.stream(), others.stream()).distinct().toList();
  }

  /** One step along each coordinate. */
  List<Strategy> neighbours(Strategy from) {
    List<Strategy> near = new ArrayList<>(steps(from, 2, 1));
    near.addAll(steps(from, 0.5, -1));
    if (from.tiled()) {
      // A few more or fewer tiles can be shared more evenly.
      near.add(from.with(resized(from.tiles(), from.tiles().outer(), 1, 1.3)));
      near.add(from.with(resized(from.tiles(), from.tiles().outer(), 1, 0.8)));
      near.add(from.toggling(Feature.PACKING));
    }
    near.add(from.with(from.tiled() ? Tiles.NONE : cacheTiles()));
    near.add(from.with(Jam.NONE));
    near.add(
        from.with(
            from.basis(), from.fission() == Fission.BY_SHAPE ? Fission.NONE : Fission.BY_SHAPE));
    if (machine.threads() > 1) {
      near.add(from.toggling(Feature.THREADS));
    }
    near.addAll(plutoOptions(from));
    return near.stream().filter(other -> !other.equals(from)).distinct().toList();
  }

  private static List<Strategy> plutoOptions(Strategy from) {
    List<Feature> features = new ArrayList<>();
    boolean scheduled = from.basis() == Basis.DEEP || from.basis() == Basis.FUSED;
    if (from.tiled()) {
      features.addAll(List.of(Feature.SECOND_TILES, Feature.FIXED_ORDER));
    }
    if (from.tiled() && scheduled) {
      features.addAll(List.of(Feature.PARTIAL_DIAMONDS, Feature.DIAMONDS));
    }
    if (scheduled) {
      features.addAll(List.of(Feature.READ_REUSE, Feature.LAST_WRITER));
    }
    return features.stream().map(from::toggling).toList();
  }

  private static List<Strategy> steps(Strategy from, double scale, int direction) {
    Tiles tiles = from.tiles();
    Jam jam = from.jam();
    List<Strategy> steps = new ArrayList<>();
    steps.add(
        from.with(new Jam(factor(jam.outer() + 2 * direction), jam.second(), jam.laneBytes())));
    if (from.tiled()) {
      steps.add(from.with(resized(tiles, tiles.outer(), 1, scale)));
      steps.add(from.with(resized(tiles, tiles.outer(), scale, 1)));
      steps.add(from.with(resized(tiles, size(scale * tiles.outer()), 1, 1)));
    }
    int more = jam.hasLanes() ? direction : 2 * direction;
    steps.add(from.with(new Jam(jam.outer(), factor(jam.second() + more), jam.laneBytes())));
    return steps;
  }

  private static Tiles resized(Tiles tiles, int outer, double middleScale, double innerScale) {
    return new Tiles(
        outer, size(middleScale * tiles.middle()), size(innerScale * tiles.inner()), false);
  }

  private static int size(double wanted) {
    return Math.clamp((long) wanted, SMALLEST_TILE, LARGEST_TILE);
  }

  private static int factor(int factor) {
    return Math.clamp(factor, 1, LARGEST_FACTOR);
  }
}
