package dev.afina.polyhedral.schedule;

import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.IterationSpace;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Operand;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.polyhedral.schedule.Strategy.Fission;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Temporary;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Builds a schedule from the outside in. At each level it splits the statements into parts, finds
 * the band of loops that a part may permute, and then tiles the band, orders it for registers, or
 * places one loop and starts again.
 */
public final class ScheduleBuilder {
  /** Each kernel in a block brings more copies of the plain loops. */
  private static final int MOST_KERNELS = 2;

  private final Model model;
  private final Strategy strategy;
  private final LoopDistribution distribution;
  private final Locality locality;

  private ScheduleBuilder(AffineSchedule affine, Strategy strategy) {
    model = affine.model();
    this.strategy = strategy;
    distribution = new LoopDistribution(affine);
    locality = new Locality(affine);
  }

  public static Schedule build(AffineSchedule affine, Strategy strategy) {
    Model model = affine.model();
    boolean noThreads =
        !strategy.has(Feature.THREADS) || !model.nest().surroundings().threadsAllowed();
    return new ScheduleBuilder(affine, strategy)
        .group(
            affine.statements(),
            new PartialSchedule(affine, List.of(), List.of(), noThreads, model.dependences()));
  }

  private Schedule group(List<Statement> group, PartialSchedule partial) {
    return Schedule.Sequence.of(
        distribution.parts(group, partial, strategy.fission()).stream()
            .map(part -> part(part, partial.within(part)))
            .toList());
  }

  private Schedule part(List<Statement> part, PartialSchedule partial) {
    List<Axis> band = partial.band(part);
    if (band.isEmpty()) {
      return new Schedule.Leaf(part);
    }
    LoopRoles roles = LoopRoles.of(part, partial, strategy, locality);
    List<Axis> untiled = band.stream().filter(axis -> partial.tileOf(axis).isEmpty()).toList();
    if (strategy.tiled()
        && strategy.has(Feature.VECTOR_PARTS)
        && !distribution.unconfined(part, partial).isEmpty()) {
      // Only the last loop is cut into strips, so that the buffers stay in the first cache.
      if (band.size() > 1) {
        return loop(part, band.subList(0, 1), partial);
      }
      if (!untiled.isEmpty() && partial.isPerfect(part, band)) {
        return tiles(part, untiled, roles, partial);
      }
    }
    if (strategy.tiled() && !untiled.isEmpty() && gainsFromTiles(part, band, roles, partial)) {
      return tiles(part, untiled, roles, partial);
    }
    if (!partial.isPerfect(part, band)) {
      return loop(part, band, partial);
    }
    List<Axis> plain = band.stream().filter(axis -> !roles.isInKernel(axis)).toList();
    if (!plain.isEmpty()) {
      return loop(part, plain, partial);
    }
    return roles.jammed().isEmpty()
        ? innermost(part, roles.inner(), partial)
        : packed(part, roles, partial);
  }

  private boolean gainsFromTiles(
      List<Statement> part, List<Axis> band, LoopRoles roles, PartialSchedule partial) {
    boolean perfect = partial.isPerfect(part, band);
    if (band.size() == 1 && strategy.fission() == Fission.IN_TILES) {
      return !perfect
          && distribution
                  .parts(
                      part, partial.tiling(List.of(new Span(band.getFirst(), 1))), Fission.BY_SHAPE)
                  .size()
              > 1;
    }
    if (band.size() == 1) {
      // Within a strip, a temporary can become a buffer, and the loops inside can then move out.
      return !perfect
          && strategy.fission() != Fission.NONE
          && !distribution.unconfined(part, partial).isEmpty()
          && band.getFirst().carriesNone(partial.pending());
    }
    boolean needsWavefront = !partial.threaded() && band.stream().noneMatch(partial::allowsThreads);
    return strategy.tiles().everywhere()
        || !perfect
        || needsWavefront
        || roles.lanes().isPresent()
        || locality.gainsFromTiles(Model.deepest(part), band, roles.inner());
  }

  private Schedule tiles(
      List<Statement> part, List<Axis> axes, LoopRoles roles, PartialSchedule partial) {
    List<Temporary> temporaries = distribution.unconfined(part, partial);
    Function<Strategy.Tiles, List<Span>> cut =
        sizes -> new Tiling(model, sizes).spans(axes, roles, temporaries, partial);
    List<Span> whole = cut.apply(strategy.tiles());
    int operands = operandsOfLanes(part, roles, partial.tiling(whole));
    List<Span> spans = operands > 1 ? cut.apply(strategy.tiles().sharedBy(operands)) : whole;
    return new TileLoops(part, partial, strategy, worthThreads(part, partial))
        .around(spans, axes, threads -> group(part, partial.tiling(spans).threading(threads)));
  }

  private int operandsOfLanes(List<Statement> part, LoopRoles roles, PartialSchedule tiled) {
    List<Statement> dominant = List.of(Model.deepest(part).getLast());
    return roles.lanes().isPresent() && strategy.has(Feature.PACKING)
        ? new Packing(dominant, roles, tiled, locality).wantedByTile().size()
        : 0;
  }

  /** Makes a loop of the first of {@code axes} that can run on threads, or else of the first. */
  private Schedule loop(List<Statement> part, List<Axis> axes, PartialSchedule partial) {
    Optional<Axis> shared =
        axes.stream().filter(axis -> takesThreads(part, axis, partial)).findFirst();
    Axis axis = shared.orElse(axes.getFirst());
    return new Strip(
        partial.straightened(axis, part),
        Grain.POINT,
        1,
        shared.isPresent(),
        group(part, partial.fixing(axis).threading(shared.isPresent())));
  }

  /** Statements of different shapes get innermost loops of their own, which then need no guards. */
  private Schedule innermost(List<Statement> group, Axis axis, PartialSchedule partial) {
    Fission fission =
        strategy.has(Feature.VECTORS) && strategy.fission() != Fission.FULL
            ? Fission.BY_SHAPE
            : strategy.fission();
    return Schedule.Sequence.of(
        distribution.parts(group, partial, fission).stream()
            .<Schedule>map(part ->
                new Strip(
                    partial.straightened(axis, part),
                    Grain.POINT,
                    1,
                    takesThreads(part, axis, partial.within(part)),
                    new Schedule.Leaf(part)))
            .toList());
  }

  private Schedule packed(List<Statement> part, LoopRoles roles, PartialSchedule partial) {
    return Schedule.Pack.of(
        operands(part, roles, partial, Packing::ofTile), blocks(part, roles, 0, partial));
  }

  private List<Operand> operands(
      List<Statement> part,
      LoopRoles roles,
      PartialSchedule partial,
      Function<Packing, List<Operand>> of) {
    List<Statement> kernel = kernels(part).stream().flatMap(List::stream).toList();
    return strategy.has(Feature.PACKING)
        ? of.apply(new Packing(kernel, roles, partial, locality))
        : List.of();
  }

  private Schedule blocks(
      List<Statement> part, LoopRoles roles, int placed, PartialSchedule partial) {
    if (placed == roles.jammed().size()) {
      return jam(part, roles, partial.threading(true));
    }
    Span span = roles.jammed().get(placed);
    boolean threads = takesThreads(part, span.axis(), partial);
    boolean panels = span.axis().equals(roles.inner()) && partial.tileOf(span.axis()).isPresent();
    Schedule inside = blocks(part, roles, placed + 1, partial.threading(threads));
    return new Strip(
        blockAxis(span, part, roles, partial),
        panels ? Grain.PANEL : Grain.BLOCK,
        span.width(),
        threads,
        placed == 0
            ? Schedule.Pack.of(operands(part, roles, partial, Packing::ofBlock), inside)
            : inside);
  }

  /** A buffer counts from the start of a tile or a block, so both must be of the same axis. */
  private static Axis blockAxis(
      Span span, List<Statement> part, LoopRoles roles, PartialSchedule partial) {
    return roles.lanes().isPresent() ? span.axis() : partial.straightened(span.axis(), part);
  }

  private List<List<Statement>> kernels(List<Statement> part) {
    List<Statement> deepest = Model.deepest(part);
    return LoopDistribution.runs(part, distribution::sameShape).stream()
        .filter(run -> !Collections.disjoint(run, deepest))
        .limit(MOST_KERNELS)
        .toList();
  }

  private Schedule jam(List<Statement> part, LoopRoles roles, PartialSchedule partial) {
    List<Span> block =
        roles.jammed().stream()
            .map(span -> new Span(blockAxis(span, part, roles, partial), span.width()))
            .toList();
    Optional<Axis> carrier = roles.lanes().map(LoopRoles.Lanes::carrier);
    // The plain loops keep the lanes innermost too, so that their recurrences overlap.
    List<Axis> plain =
        Stream.concat(carrier.stream(), roles.jammed().stream().map(Span::axis))
            .filter(axis -> !axis.equals(roles.inner()))
            .toList();
    return new Schedule.Jam(
            block,
            partial.straightened(carrier.orElse(roles.inner()), part),
            roles.lanes().map(LoopRoles.Lanes::count).orElse(1),
            kernels(part),
            unjammed(part, plain, roles.inner(), partial))
        .withEdgeInSingleVectors();
  }

  private Schedule unjammed(
      List<Statement> part, List<Axis> axes, Axis inner, PartialSchedule partial) {
    if (axes.isEmpty()) {
      return innermost(part, inner, partial);
    }
    Axis axis = axes.getFirst();
    return new Strip(
        partial.straightened(axis, part),
        Grain.POINT,
        1,
        false,
        unjammed(part, axes.subList(1, axes.size()), inner, partial.fixing(axis)));
  }

  private boolean takesThreads(List<Statement> part, Axis axis, PartialSchedule partial) {
    return worthThreads(part, partial) && partial.allowsThreads(axis);
  }

  /** How many of the open loops around {@code statement} may run more than once for it. */
  private static long freedom(Statement statement, PartialSchedule partial) {
    IntegerSet domain = statement.space().domain();
    List<Axis> axes = partial.affine().axesOf(statement);
    return partial.open(statement).stream()
        .filter(axis -> {
          List<Term> others =
              axes.stream()
                  .filter(other -> !other.equals(axis))
                  .<Term>map(other -> other.value(statement))
                  .toList();
          IterationSpace space = statement.space();
          return domain
              .and(space.primed(domain))
              .intersects(
                  Term.equal(others, others.stream().map(space::primed).toList())
                      .and(axis.value(statement).below(space.primed(axis.value(statement)))));
        })
        .count();
  }

  /** Threads do not pay inside a tile, or for a single loop at the edge of a deeper nest. */
  private boolean worthThreads(List<Statement> part, PartialSchedule partial) {
    return !partial.threaded()
        && partial.tiled().isEmpty()
        && part.stream()
            .anyMatch(statement ->
                freedom(statement, partial)
                    > (statement.depth() == model.depth()
                            && strategy.basis() != Strategy.Basis.SPLIT
                        ? 0
                        : 1));
  }
}
