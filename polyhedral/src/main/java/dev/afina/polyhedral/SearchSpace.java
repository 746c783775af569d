package dev.afina.polyhedral;

import dev.afina.polyhedral.Traits.Outermost;
import dev.afina.polyhedral.Traits.Trait;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Basis;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.schedule.Strategy.Jam;
import dev.afina.polyhedral.schedule.Strategy.Tiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Which strategies to try on a machine, and in what order. */
record SearchSpace(Machine machine) {
  /** A deeper pack leaves a tile so narrow that the other operand is read too often. */
  private static final int DEEPEST_PACK = 256;

  /** Several rows of an inner tile fit in the L1 cache, and a whole operand in the L2. */
  Tiles cacheTiles() {
    long rows = machine.level2Bytes() / 8192;
    return Tiles.of(rows, rows, machine.level1Bytes() / 64);
  }

  private Strategy reordered() {
    Strategy serial =
        new Strategy(
            Basis.SOURCE, Fission.BY_SHAPE, Tiles.NONE, 0, Jam.NONE, Set.of(Feature.VECTORS));
    return machine.threads() > 1 ? serial.with(Feature.THREADS) : serial;
  }

  /**
   * Cache tiles around a jammed kernel. The factors are large, since reusing what comes from the L2
   * cache gains more than spills cost.
   */
  Strategy tiledAndJammed() {
    return reordered()
        .with(cacheTiles())
        .with(machine.vectorRegisters() > 16 ? new Jam(4, 6) : new Jam(6, 6));
  }

  /**
   * A GEMM-style micro-kernel with its sums in vector registers. The rows of a block stay in the L1
   * cache, and the packed operand in the L2.
   */
  private Strategy inLanes() {
    long depth = Math.min(machine.level1Bytes() / 128, DEEPEST_PACK);
    long width = Math.min(machine.level2Bytes() / 16, 48 << 10) / depth;
    return reordered()
        .with(Feature.PACKING)
        .with(Tiles.of(8 * depth, depth, width))
        .with(
            machine.vectorRegisters() > 16
                ? new Jam(8, 3, machine.vectorBytes())
                : new Jam(6, 2, machine.vectorBytes()));
  }

  /**
   * The likely winners come first, since a trial takes long. Otherwise the original loops come
   * before isl's scheduler, which can take seconds.
   */
  List<Strategy> candidates(Traits traits) {
    Stream<Strategy> dense =
        Stream.of(special(traits), usual(traits), others()).flatMap(List::stream);
    boolean spills =
        traits.has(Trait.LONG_BODY)
            && !traits.has(Trait.CONTRACTION)
            && traits.outermost() != Outermost.TIME_STEPS;
    Stream<Strategy> whole =
        spills
            ? Stream.concat(light().stream(), dense.map(SearchSpace::lightlyJammed))
            : Stream.concat(dense, light().stream());
    return Stream.concat(
            Stream.of(inVectorParts()).filter(_ -> traits.has(Trait.VECTOR_PARTS)), whole)
        .map(
            strategy -> traits.has(Trait.WORK_ARRAYS) ? strategy.with(Feature.EXPANSION) : strategy)
        .distinct()
        .toList();
  }

  /** The strategies that help only nests with certain traits. */
  private List<Strategy> special(Traits traits) {
    List<Strategy> special = new ArrayList<>();
    boolean factorizes = traits.outermost() == Outermost.FACTORIZES;
    if (factorizes) {
      special.add(split());
    }
    if (factorizes && traits.has(Trait.REDUCTION)) {
      special.add(aligned(tiledAndJammed()).with(Feature.COMMUTING));
    }
    if (traits.has(Trait.CONTRACTION)) {
      special.add(inLanes());
    }
    if (factorizes && traits.has(Trait.CONTRACTION)) {
      special.addAll(List.of(aligned(tiledAndJammed()), aligned(inSquareLanes())));
    }
    if (traits.has(Trait.RECURRENCES) && !traits.has(Trait.CONTRACTION)) {
      Strategy trailing = timeTiled().with(Feature.TRAILING);
      int side = trailing.tiles().outer();
      special.add(trailing.withInnerChoice(1).with(Tiles.of(side, side, 4L * side)));
      special.add(trailing.with(new Jam(6, 6)));
    }
    return special;
  }

  private List<Strategy> usual(Traits traits) {
    Strategy tiledAndJammed = tiledAndJammed();
    Strategy deep = deep(tiledAndJammed);
    List<Strategy> usual =
        new ArrayList<>(
            switch (traits.outermost()) {
              case PARALLEL ->
                  List.of(tiledAndJammed, tiledAndJammed.withInnerChoice(1), reordered(), jammed());
              case TIME_STEPS -> forTimeSteps(traits);
              case FACTORIZES -> List.of(tiledAndJammed, deep(inSquareLanes()), deep, reordered());
            });
    if (traits.has(Trait.CONTRACTION)) {
      usual.addFirst(tiledAndJammed.with(Feature.PACKING));
    }
    if (traits.has(Trait.REDUCTION)) {
      usual.add(1, reordered().with(Feature.COMMUTING));
      usual.add(2, jammed().with(Feature.COMMUTING));
      usual.add(deep.with(Feature.COMMUTING));
    }
    if (traits.has(Trait.SIBLING_LOOPS)) {
      Strategy strips = tiledAndJammed.with(Basis.SOURCE, Fission.IN_TILES);
      usual.add(strips.with(Tiles.of(16, Integer.MAX_VALUE, 16)));
      usual.add(strips.with(Tiles.of(8, 8, Integer.MAX_VALUE)).with(new Jam(8, 8)));
    }
    return usual;
  }

  private List<Strategy> forTimeSteps(Traits traits) {
    if (traits.has(Trait.THREE_DIMENSIONAL) && !traits.has(Trait.CONTRACTION)) {
      // In three dimensions a tile holds many more rows, so its sides must be shorter.
      Tiles flat = timeTiled().tiles();
      Strategy narrow =
          timeTiled().with(Tiles.of(flat.outer() / 4, flat.middle() / 4, flat.inner()));
      return List.of(reordered(), narrow, inDiamonds(narrow), tiledAndJammed(), jammed());
    }
    return List.of(
        tiledAndJammed(),
        timeTiled(),
        reordered(),
        inDiamonds(timeTiled()),
        timeTiled().with(new Jam(6, 6)),
        jammed());
  }

  private List<Strategy> others() {
    return List.of(
        tiledAndJammed().withInnerChoice(1),
        jammed(),
        split(),
        deep(tiledAndJammed()),
        timeTiled(),
        deep(tiledAndJammed()).withInnerChoice(1),
        inLanes(),
        reordered().with(Basis.SOURCE, Fission.NONE),
        reordered().with(Basis.SOURCE, Fission.FULL),
        reordered().with(Basis.FUSED, Fission.NONE),
        tiledAndJammed().without(Feature.THREADS),
        jammed().without(Feature.THREADS),
        reordered().without(Feature.THREADS),
        jammed().with(Basis.DEEP, Fission.BY_DEPTH).with(Feature.READ_REUSE));
  }

  /**
   * What the loops of applications gain from, with little more code than the original: vector
   * hints, interchange, distribution, small jams, and tiles that keep a few planes in the cache.
   */
  private List<Strategy> light() {
    Strategy whole = reordered().with(Basis.SOURCE, Fission.NONE);
    Strategy distributed = reordered().with(Basis.SOURCE, Fission.FULL);
    Tiles tiles = cacheTiles();
    return List.of(
        reordered(),
        whole,
        distributed,
        reordered().withInnerChoice(1),
        whole.with(new Jam(2, 1)),
        whole.with(new Jam(1, 2)),
        reordered().with(Basis.FUSED, Fission.NONE),
        distributed.withInnerChoice(1),
        whole.with(Feature.FIXED_ORDER),
        reordered().with(Tiles.of(tiles.outer() / 8, tiles.middle() / 8, tiles.inner())),
        distributed.with(new Jam(2, 1)),
        whole.with(new Jam(4, 1)),
        whole.with(new Jam(1, 4)),
        whole.withInnerChoice(1).with(new Jam(2, 1)),
        reordered().withInnerChoice(2));
  }

  private Strategy inVectorParts() {
    long strip = machine.level1Bytes() / 256;
    return reordered()
        .with(Basis.SOURCE, Fission.FULL)
        .with(Feature.VECTOR_PARTS)
        .with(Tiles.of(strip, strip, strip));
  }

  private static Strategy lightlyJammed(Strategy strategy) {
    Jam jam = strategy.jam();
    return jam.hasLanes()
        ? strategy
        : strategy.with(new Jam(Math.min(2, jam.outer()), Math.min(2, jam.second())));
  }

  private Strategy jammed() {
    return reordered().with(new Jam(4, 4));
  }

  private Strategy split() {
    return jammed().with(Basis.SPLIT, Fission.BY_SHAPE);
  }

  /** A wavefront needs many tiles along each side. */
  private Strategy inSquareLanes() {
    int side = inLanes().tiles().middle() / 2;
    return inLanes().with(Tiles.of(side, side, side));
  }

  private Strategy timeTiled() {
    Tiles tiles = cacheTiles();
    return deep(reordered())
        .with(Tiles.of(tiles.outer() / 4, tiles.middle() / 4, 2L * tiles.inner()));
  }

  private static Strategy inDiamonds(Strategy timeTiled) {
    Tiles tiles = timeTiled.tiles();
    return timeTiled
        .with(Feature.PARTIAL_DIAMONDS)
        .with(Tiles.of(2L * tiles.outer(), 2L * tiles.outer(), tiles.inner()));
  }

  private static Strategy deep(Strategy strategy) {
    return strategy.with(Basis.DEEP, Fission.BY_SHAPE);
  }

  private static Strategy aligned(Strategy strategy) {
    return strategy.with(Basis.ALIGNED, Fission.BY_SHAPE);
  }

  /** Two of {@code likely} for each of {@code others}. */
  static List<Strategy> interleaved(List<Strategy> likely, List<Strategy> others) {
    List<Strategy> all = new ArrayList<>(likely);
    for (int k = 0; k < others.size(); k++) {
      all.add(Math.min(3 * k + 2, all.size()), others.get(k));
    }
    return all;
  }
}
