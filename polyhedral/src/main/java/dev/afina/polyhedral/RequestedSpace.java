package dev.afina.polyhedral;

import dev.afina.polyhedral.Request.Option;
import dev.afina.polyhedral.schedule.ScheduleSummary;
import dev.afina.polyhedral.schedule.ScheduleSummary.Step;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.polyhedral.schedule.Strategy.Basis;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.schedule.Strategy.Jam;
import dev.afina.polyhedral.schedule.Strategy.Tiles;
import dev.afina.polyhedral.schedule.Tiling;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The strategies that may meet a request, and how well a schedule does. */
record RequestedSpace(Request request, Machine machine) {
  private static final Map<Option, Feature> FEATURES =
      Map.of(
          Option.PARALLEL, Feature.THREADS,
          Option.L2_TILE, Feature.SECOND_TILES,
          Option.READ_AFTER_READ, Feature.READ_REUSE,
          Option.DIAMOND_TILE, Feature.DIAMONDS,
          Option.PART_DIAMOND_TILE, Feature.PARTIAL_DIAMONDS);

  /** Ordered from the least change to the most, since the first of two equal results is taken. */
  List<Strategy> strategies() {
    Set<Feature> features = EnumSet.noneOf(Feature.class);
    request.options().stream().map(FEATURES::get).filter(Objects::nonNull).forEach(features::add);
    if (request.tiles() && !request.has(Option.INTRA_TILE)) {
      features.add(Feature.FIXED_ORDER);
    }
    // As in Pluto, the options that steer the scheduler show it every dependence.
    if ((request.fusesNests() || steersScheduler()) && !request.has(Option.LAST_WRITER)) {
      features.add(Feature.TRANSITIVE);
    }
    Strategy kept = new Strategy(Basis.SOURCE, Fission.NONE, tiles(), 0, Jam.NONE, features);
    List<Strategy> strategies = new ArrayList<>();
    if (request.has(Option.INDEX_SET_SPLITTING)) {
      strategies.add(
          kept.with(Basis.SPLIT, request.has(Option.NO_FUSE) ? Fission.FULL : Fission.BY_SHAPE));
    }
    if (request.has(Option.MAX_FUSE)) {
      strategies.addAll(List.of(kept.with(Basis.FUSED, Fission.NONE), kept));
    } else if (request.has(Option.NO_FUSE)) {
      strategies.add(kept.with(steersScheduler() ? Basis.DEEP : Basis.SOURCE, Fission.FULL));
      strategies.add(kept.with(steersScheduler() ? Basis.SOURCE : Basis.DEEP, Fission.FULL));
    } else {
      if (request.has(Option.SMART_FUSE) || steersScheduler()) {
        strategies.add(kept.with(Basis.DEEP, Fission.BY_DEPTH));
      }
      strategies.add(kept.with(Basis.SOURCE, Fission.BY_SHAPE));
      strategies.add(kept.with(Basis.SOURCE, Fission.FULL));
      strategies.add(kept.with(Basis.DEEP, Fission.BY_SHAPE));
      strategies.add(kept);
    }
    return request.has(Option.PARALLEL) ? forThreads(strategies) : strategies;
  }

  /** Threads need work arrays of their own, and a wavefront needs tiles. */
  private List<Strategy> forThreads(List<Strategy> strategies) {
    Tiles tiles = new SearchSpace(machine).cacheTiles();
    return Stream.of(
            strategies.stream().map(strategy -> strategy.with(Feature.EXPANSION)),
            strategies.stream(),
            strategies.stream().map(strategy -> strategy.tiled() ? strategy : strategy.with(tiles)))
        .flatMap(Function.identity())
        .distinct()
        .toList();
  }

  private boolean steersScheduler() {
    return request.has(Option.READ_AFTER_READ) || request.has(Option.LAST_WRITER);
  }

  private Tiles tiles() {
    if (request.tileSize().isPresent()) {
      int size = request.tileSize().getAsInt();
      return new Tiles(size, size, size, true);
    }
    Tiles sizes = new SearchSpace(machine).cacheTiles();
    int part = request.has(Option.L2_TILE) ? Tiling.SECOND_LEVEL_FACTOR : 1;
    return request.tiles()
        ? new Tiles(
            Math.ceilDiv(sizes.outer(), part),
            Math.ceilDiv(sizes.middle(), part),
            Math.ceilDiv(sizes.inner(), part),
            true)
        : Tiles.NONE;
  }

  /** A test for each transformation that was asked for. Fission counts only if it was named. */
  List<Predicate<ScheduleSummary>> goals() {
    List<Predicate<ScheduleSummary>> goals = new ArrayList<>();
    if (request.tiles()) {
      goals.add(any(Step.TILES));
    }
    if (request.tilesInDiamonds()) {
      goals.add(any(Step.DIAMONDS));
    }
    if (request.has(Option.PARALLEL)) {
      goals.add(any(Step.THREADS));
    }
    if (request.has(Option.MAX_FUSE)) {
      goals.add(any(Step.FUSION));
    } else if (request.has(Option.NO_FUSE) || request.has(Option.INDEX_SET_SPLITTING)) {
      goals.add(any(Step.FISSION));
    } else if (request.has(Option.SMART_FUSE) || steersScheduler()) {
      goals.add(any(Step.FUSION, Step.FISSION, Step.SKEW, Step.ORDER));
    }
    return goals;
  }

  private static Predicate<ScheduleSummary> any(Step... steps) {
    return summary -> Stream.of(steps).anyMatch(summary::has);
  }
}
