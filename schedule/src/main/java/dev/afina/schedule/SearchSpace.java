package dev.afina.schedule;

import dev.afina.schedule.arrange.Strategy;
import dev.afina.schedule.arrange.Strategy.Basis;
import dev.afina.schedule.arrange.Strategy.Fission;
import dev.afina.schedule.arrange.Strategy.Jam;
import dev.afina.schedule.arrange.Strategy.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Which strategies to try on a machine, and in what order. */
record SearchSpace(Machine machine) {
  private static final int SMALLEST_TILE = 3;
  private static final int LARGEST_TILE = 8192;
  private static final int LARGEST_FACTOR = 12;

  /** Several rows of an inner tile stay in the first cache, and a whole operand in the second. */
  Tiles cacheTiles() {
    int rows = Math.max(SMALLEST_TILE, machine.level2Bytes() / 8192);
    return new Tiles(rows, rows, Math.max(SMALLEST_TILE, machine.level1Bytes() / 64), false);
  }

  private Strategy reordered() {
    return new Strategy(
        Basis.SOURCE, Fission.BY_SHAPE, Tiles.NONE, 0, Jam.NONE, machine.threads() > 1, true);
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

  /** What the outermost loop of a nest does, which tells what is likely to win. */
  enum Outermost {
    INDEPENDENT,
    /** It repeats work on the same elements, as the time loop of a stencil does. */
    REPEATS,
    /** Each iteration builds on the rows of the one before, as in a factorization. */
    ADVANCES
  }

  /**
   * The author's loops come first, since isl's scheduler can take seconds. But a trial takes longer
   * still, so what is likely to win comes before the rest.
   */
  List<Strategy> candidates(Outermost outermost) {
    Strategy reordered = reordered();
    Strategy shaped = shaped();
    Tiles tiles = shaped.tiles();
    Strategy jammed = reordered.with(new Jam(4, 4));
    Strategy split = jammed.with(Basis.SPLIT, Fission.BY_SHAPE);
    Strategy deep = shaped.with(Basis.DEEP, Fission.BY_SHAPE);
    Strategy timeTiled =
        deep.with(Jam.NONE)
            .with(
                new Tiles(
                    half(half(tiles.outer())),
                    half(half(tiles.middle())),
                    2 * tiles.inner(),
                    false));
    List<Strategy> likely =
        switch (outermost) {
          case INDEPENDENT -> List.of(shaped, shaped.withInnerChoice(1), reordered, jammed);
          case REPEATS -> List.of(shaped, timeTiled, reordered, jammed, deep);
          case ADVANCES -> List.of(shaped, deep, split, shaped.withThreads(false), reordered);
        };
    List<Strategy> others =
        List.of(
            shaped.withInnerChoice(1),
            jammed,
            split,
            deep,
            timeTiled,
            deep.withInnerChoice(1),
            reordered.with(Basis.SOURCE, Fission.NONE),
            reordered.with(Basis.SOURCE, Fission.FULL),
            reordered.with(Basis.FUSED, Fission.NONE),
            shaped.withThreads(false),
            reordered.withThreads(false));
    return Stream.concat(likely.stream(), others.stream()).distinct().toList();
  }

  /** One step along each coordinate. */
  List<Strategy> neighbours(Strategy from) {
    List<Strategy> near = new ArrayList<>(steps(from, SearchSpace::twice, 2));
    near.addAll(steps(from, SearchSpace::half, -2));
    near.add(from.with(from.tiled() ? Tiles.NONE : cacheTiles()));
    near.add(from.with(Jam.NONE));
    near.add(
        from.with(
            from.basis(), from.fission() == Fission.BY_SHAPE ? Fission.NONE : Fission.BY_SHAPE));
    near.add(from.withThreads(!from.threads() && machine.threads() > 1));
    return near.stream().filter(other -> !other.equals(from)).distinct().toList();
  }

  private static List<Strategy> steps(
      Strategy from, UnaryOperator<Integer> resize, int moreCopies) {
    Tiles tiles = from.tiles();
    Jam jam = from.jam();
    List<Strategy> steps = new ArrayList<>();
    steps.add(from.with(new Jam(factor(jam.outer() + moreCopies), jam.middle())));
    if (from.tiled()) {
      steps.add(
          from.with(new Tiles(tiles.outer(), tiles.middle(), resize.apply(tiles.inner()), false)));
      steps.add(
          from.with(new Tiles(tiles.outer(), resize.apply(tiles.middle()), tiles.inner(), false)));
      steps.add(
          from.with(new Tiles(resize.apply(tiles.outer()), tiles.middle(), tiles.inner(), false)));
    }
    steps.add(from.with(new Jam(jam.outer(), factor(jam.middle() + moreCopies))));
    return steps;
  }

  private static int twice(int size) {
    return Math.min(LARGEST_TILE, 2 * size);
  }

  private static int half(int size) {
    return Math.max(SMALLEST_TILE, size / 2);
  }

  private static int factor(int factor) {
    return Math.clamp(factor, 1, LARGEST_FACTOR);
  }

  /** The strategies that may meet {@code request}, from the least change to the most. */
  List<Strategy> meeting(Request request) {
    Tiles sizes = cacheTiles();
    int size = request.tileSize().orElse(0);
    Tiles tiles =
        size > 0
            ? new Tiles(size, size, size, true)
            : new Tiles(sizes.outer(), sizes.middle(), sizes.inner(), true);
    Strategy kept =
        new Strategy(
            Basis.SOURCE,
            Fission.NONE,
            request.tile() ? tiles : Tiles.NONE,
            0,
            Jam.NONE,
            request.parallel(),
            false);
    return List.of(
        kept.with(Basis.SOURCE, Fission.BY_SHAPE),
        kept.with(Basis.SOURCE, Fission.FULL),
        kept.with(Basis.DEEP, Fission.BY_SHAPE),
        kept);
  }
}
