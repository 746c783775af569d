package dev.afina.polyhedral;

import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Basis;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.schedule.Strategy.Jam;
import dev.afina.polyhedral.schedule.Strategy.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.DoubleStream;

/** The strategies that differ from a given one in one size, factor or option, or a pack's shape. */
record Neighbours(Machine machine) {
  private static final int LARGEST_FACTOR = 14;

  /** The most promising first. */
  List<Strategy> of(Strategy from) {
    List<Strategy> near = new ArrayList<>(reshapedPacks(from));
    near.addAll(steps(from, 2, 1));
    near.addAll(steps(from, 0.5, -1));
    if (from.tiled()) {
      // A few more or fewer tiles can be shared more evenly.
      near.add(from.with(resized(from.tiles(), from.tiles().outer(), 1, 1.3)));
      near.add(from.with(resized(from.tiles(), from.tiles().outer(), 1, 0.8)));
      near.add(from.toggling(Feature.PACKING));
    }
    near.add(from.with(from.tiled() ? Tiles.NONE : new SearchSpace(machine).cacheTiles()));
    near.add(from.with(Jam.NONE));
    near.add(
        from.with(
            from.basis(), from.fission() == Fission.BY_SHAPE ? Fission.NONE : Fission.BY_SHAPE));
    if (machine.threads() > 1) {
      near.add(from.toggling(Feature.THREADS));
    }
    near.addAll(plutoOptions(from));
    return near.stream()
        .filter(other -> !other.equals(from) && keepsItsPack(other))
        .distinct()
        .toList();
  }

  /** Wider tiles of the same area. They read the unpacked operand less often. */
  private static List<Strategy> reshapedPacks(Strategy from) {
    Tiles tiles = from.tiles();
    return packsLanes(from)
        ? DoubleStream.of(4 / 3.0, 2)
            .mapToObj(wider -> from.with(resized(tiles, tiles.outer(), 1 / wider, wider)))
            .toList()
        : List.of();
  }

  /** A kernel whose operand no longer fits its buffer is many times slower, so it is not tried. */
  private static boolean keepsItsPack(Strategy strategy) {
    return !packsLanes(strategy) || strategy.tiles().canBePacked();
  }

  private static boolean packsLanes(Strategy strategy) {
    return strategy.tiled() && strategy.jam().hasLanes() && strategy.has(Feature.PACKING);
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
      features.addAll(List.of(Feature.READ_REUSE, Feature.TRANSITIVE));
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
      steps.add(from.with(resized(tiles, scaled(tiles.outer(), scale), 1, 1)));
    }
    int more = jam.hasLanes() ? direction : 2 * direction;
    steps.add(from.with(new Jam(jam.outer(), factor(jam.second() + more), jam.laneBytes())));
    return steps;
  }

  private static Tiles resized(Tiles tiles, int outer, double middleScale, double innerScale) {
    return new Tiles(
        outer, scaled(tiles.middle(), middleScale), scaled(tiles.inner(), innerScale), false);
  }

  private static int scaled(int size, double scale) {
    return Tiles.size((long) (scale * size));
  }

  private static int factor(int factor) {
    return Math.clamp(factor, 1, LARGEST_FACTOR);
  }
}
