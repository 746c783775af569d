package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Puts the loops over tiles around a band, with threads on one of them or along their diagonals.
 */
record TileLoops(
    List<Statement> part, PartialSchedule partial, Strategy strategy, boolean threads) {
  /**
   * The loops over {@code spans}.
   *
   * @param band their axes, in the order of the affine schedule
   * @param body what runs in a tile, given whether threads share the tiles
   */
  Schedule around(List<Span> spans, List<Axis> band, Function<Boolean, Schedule> body) {
    List<Span> diamond = diamond(spans, band);
    List<Span> cuts = new ArrayList<>(diamond);
    spans.stream()
        .filter(span -> !band.subList(0, diamond.size()).contains(span.axis()))
        .forEach(cuts::add);
    if (!strategy.has(Feature.SECOND_TILES)) {
      return shared(cuts, diamond.size(), body);
    }
    return shared(
        cuts.stream()
            .map(span -> new Span(span.axis(), span.width() * Tiling.SECOND_LEVEL_FACTOR))
            .toList(),
        diamond.size(),
        threaded -> strips(cuts, body.apply(threaded)));
  }

  /** The sides of a diamond, which take the place of as many axes of {@code band}; or none. */
  private List<Span> diamond(List<Span> spans, List<Axis> band) {
    boolean whole = strategy.has(Feature.DIAMONDS);
    if (band.size() < 2 || !(whole || strategy.has(Feature.PARTIAL_DIAMONDS))) {
      return List.of();
    }
    List<Axis> spatial = band.subList(1, whole ? band.size() : 2);
    // The tiles of a diagonal start together only if all sides have one length.
    int width =
        spans.stream()
            .filter(span -> span.axis().equals(spatial.getFirst()))
            .mapToInt(Span::width)
            .sum();
    return DiamondTiling.mirror(band.getFirst(), spatial, part, partial.pending()).stream()
        .flatMap(mirror -> Stream.concat(Stream.of(mirror), spatial.stream()))
        .map(axis -> new Span(axis, width))
        .toList();
  }

  private Schedule shared(List<Span> spans, int diamondSides, Function<Boolean, Schedule> body) {
    Optional<Span> free =
        spans.stream().filter(span -> threads && partial.allowsThreads(span.axis())).findFirst();
    if (free.isPresent() && diamondSides == 0) {
      List<Span> others = spans.stream().filter(span -> !span.equals(free.get())).toList();
      return new Strip(
          free.get().axis(),
          Grain.TILE,
          free.get().width(),
          true,
          strips(others, body.apply(true)));
    }
    int sides = Math.max(2, diamondSides);
    return threads && spans.size() >= sides
        ? new Schedule.Wavefront(
            spans.subList(0, sides), strips(spans.subList(sides, spans.size()), body.apply(true)))
        : strips(spans, body.apply(false));
  }

  private static Schedule strips(List<Span> spans, Schedule body) {
    Schedule tiled = body;
    for (Span span : spans.reversed()) {
      tiled = new Strip(span.axis(), Grain.TILE, span.width(), false, tiled);
    }
    return tiled;
  }
}
