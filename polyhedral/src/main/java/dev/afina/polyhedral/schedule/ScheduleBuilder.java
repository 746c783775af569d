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

  private ScheduleBuilder(AffineSchedule outline, Strategy strategy) {
    model = outline.model();
    this.strategy = strategy;
    distribution = new LoopDistribution(outline);
    locality = new Locality(outline);
  }

  public static Schedule arrange(AffineSchedule outline, Strategy strategy) {
    Model model = outline.model();
    boolean noThreads =
        !strategy.has(Feature.THREADS) || !model.nest().surroundings().threadsAllowed();
    return new ScheduleBuilder(outline, strategy)
        .group(
            outline.statements(),
            new PartialSchedule(outline, List.of(), List.of(), noThreads, model.dependences()));
  }

  private Schedule group(List<Statement> group, PartialSchedule frontier) {
    return Schedule.Sequence.of(
        distribution.parts(group, frontier, strategy.fission()).stream()
            .map(part -> part(part, frontier.within(part)))
            .toList());
  }

  private Schedule part(List<Statement> part, PartialSchedule frontier) {
    List<Axis> band = frontier.band(part);
    if (band.isEmpty()) {
      return new Schedule.Leaf(part);
    }
    LoopRoles roles = LoopRoles.of(part, frontier, strategy, locality);
    List<Axis> untiled = band.stream().filter(axis -> frontier.tileOf(axis).isEmpty()).toList();
    if (strategy.tiled() && !untiled.isEmpty() && gainsFromTiles(part, band, roles, frontier)) {
      return tiles(part, untiled, roles, frontier);
    }
    if (!frontier.isPerfect(part, band)) {
      return loop(part, band, frontier);
    }
    List<Axis> plain = band.stream().filter(axis -> !roles.isInKernel(axis)).toList();
    if (!plain.isEmpty()) {
      return loop(part, plain, frontier);
    }
    return roles.jammed().isEmpty()
        ? innermost(part, roles.inner(), frontier)
        : packed(part, roles, frontier);
  }

  private boolean gainsFromTiles(
      List<Statement> part, List<Axis> band, LoopRoles roles, PartialSchedule frontier) {
    boolean perfect = frontier.isPerfect(part, band);
    if (band.size() == 1 && strategy.fission() == Fission.IN_TILES) {
      return !perfect
          && distribution
                  .parts(
                      part,
                      frontier.tiling(List.of(new Span(band.getFirst(), 1))),
                      Fission.BY_SHAPE)
                  .size()
              > 1;
    }
    if (band.size() == 1) {
      // Within a strip, a temporary can become a buffer, and the loops inside can then move out.
      return !perfect
          && strategy.fission() != Fission.NONE
          && !distribution.unconfined(part, frontier).isEmpty()
          && band.getFirst().isFreeOf(frontier.pending());
    }
    boolean needsWavefront =
        !frontier.threaded() && band.stream().noneMatch(frontier::allowsThreads);
    return strategy.tiles().everywhere()
        || !perfect
        || needsWavefront
        || roles.lanes().isPresent()
        || locality.gainsFromTiles(Model.deepest(part), band, roles.inner());
  }

  private Schedule tiles(
      List<Statement> part, List<Axis> axes, LoopRoles roles, PartialSchedule frontier) {
    List<Temporary> temporaries = distribution.unconfined(part, frontier);
    Function<Strategy.Tiles, List<Span>> cut =
        sizes -> new Tiling(model, sizes).spans(axes, roles, temporaries, frontier);
    List<Span> whole = cut.apply(strategy.tiles());
    int operands = operandsOfLanes(part, roles, frontier.tiling(whole));
    List<Span> spans = operands > 1 ? cut.apply(strategy.tiles().sharedBy(operands)) : whole;
    return new TileLoops(part, frontier, strategy, worthThreads(part, frontier))
        .around(spans, axes, threads -> group(part, frontier.tiling(spans).threading(threads)));
  }

  private int operandsOfLanes(List<Statement> part, LoopRoles roles, PartialSchedule tiled) {
    List<Statement> leader = List.of(Model.deepest(part).getLast());
    return roles.lanes().isPresent() && strategy.has(Feature.PACKING)
        ? new Packing(leader, roles, tiled, locality).wantedByTile().size()
        : 0;
  }

  /** Places the first of {@code axes}, or the first that threads can share. */
  private Schedule loop(List<Statement> part, List<Axis> axes, PartialSchedule frontier) {
    Optional<Axis> shared =
        axes.stream().filter(axis -> takesThreads(part, axis, frontier)).findFirst();
    Axis axis = shared.orElse(axes.getFirst());
    return new Strip(
        frontier.straightened(axis, part),
        Grain.POINT,
        1,
        shared.isPresent(),
        group(part, frontier.fixing(axis).threading(shared.isPresent())));
  }

  /** Statements of different shapes get innermost loops of their own, which then need no guards. */
  private Schedule innermost(List<Statement> group, Axis axis, PartialSchedule frontier) {
    Fission fission =
        strategy.has(Feature.VECTORS) && strategy.fission() != Fission.FULL
            ? Fission.BY_SHAPE
            : strategy.fission();
    return Schedule.Sequence.of(
        distribution.parts(group, frontier, fission).stream()
            .<Schedule>map(part ->
                new Strip(
                    frontier.straightened(axis, part),
                    Grain.POINT,
                    1,
                    takesThreads(part, axis, frontier.within(part)),
                    new Schedule.Leaf(part)))
            .toList());
  }

  private Schedule packed(List<Statement> part, LoopRoles roles, PartialSchedule frontier) {
    return Schedule.Pack.of(
        operands(part, roles, frontier, Packing::ofTile), blocks(part, roles, 0, frontier));
  }

  private List<Operand> operands(
      List<Statement> part,
      LoopRoles roles,
      PartialSchedule frontier,
      Function<Packing, List<Operand>> of) {
    List<Statement> kernel = kernels(part).stream().flatMap(List::stream).toList();
    return strategy.has(Feature.PACKING)
        ? of.apply(new Packing(kernel, roles, frontier, locality))
        : List.of();
  }

  private Schedule blocks(
      List<Statement> part, LoopRoles roles, int placed, PartialSchedule frontier) {
    if (placed == roles.jammed().size()) {
      return jam(part, roles, frontier.threading(true));
    }
    Span span = roles.jammed().get(placed);
    boolean threads = takesThreads(part, span.axis(), frontier);
    boolean panels = span.axis().equals(roles.inner()) && frontier.tileOf(span.axis()).isPresent();
    Schedule inside = blocks(part, roles, placed + 1, frontier.threading(threads));
    return new Strip(
        blockAxis(span, part, roles, frontier),
        panels ? Grain.PANEL : Grain.BLOCK,
        span.width(),
        threads,
        placed == 0
            ? Schedule.Pack.of(operands(part, roles, frontier, Packing::ofBlock), inside)
            : inside);
  }

  /** A buffer counts from the start of a tile or a block, so both must be of the same axis. */
  private static Axis blockAxis(
      Span span, List<Statement> part, LoopRoles roles, PartialSchedule frontier) {
    return roles.lanes().isPresent() ? span.axis() : frontier.straightened(span.axis(), part);
  }

  private List<List<Statement>> kernels(List<Statement> part) {
    List<Statement> deepest = Model.deepest(part);
    return LoopDistribution.runs(part, distribution::sameShape).stream()
        .filter(run -> !Collections.disjoint(run, deepest))
        .limit(MOST_KERNELS)
        .toList();
  }

  private Schedule jam(List<Statement> part, LoopRoles roles, PartialSchedule frontier) {
    List<Span> block =
        roles.jammed().stream()
            .map(span -> new Span(blockAxis(span, part, roles, frontier), span.width()))
            .toList();
    Optional<Axis> carrier = roles.lanes().map(LoopRoles.Lanes::carrier);
    // Outside the kernel too, the lanes' recurrences should overlap.
    List<Axis> plain =
        Stream.concat(carrier.stream(), roles.jammed().stream().map(Span::axis))
            .filter(axis -> !axis.equals(roles.inner()))
            .toList();
    return new Schedule.Jam(
            block,
            frontier.straightened(carrier.orElse(roles.inner()), part),
            roles.lanes().map(LoopRoles.Lanes::count).orElse(1),
            kernels(part),
            unjammed(part, plain, roles.inner(), frontier))
        .withEdgeInSingleVectors();
  }

  private Schedule unjammed(
      List<Statement> part, List<Axis> axes, Axis inner, PartialSchedule frontier) {
    if (axes.isEmpty()) {
      return innermost(part, inner, frontier);
    }
    Axis axis = axes.getFirst();
    return new Strip(
        frontier.straightened(axis, part),
        Grain.POINT,
        1,
        false,
        unjammed(part, axes.subList(1, axes.size()), inner, frontier.fixing(axis)));
  }

  private boolean takesThreads(List<Statement> part, Axis axis, PartialSchedule frontier) {
    return worthThreads(part, frontier) && frontier.allowsThreads(axis);
  }

  /** How many of the open loops around {@code statement} may run more than once for it. */
  private static long freedom(Statement statement, PartialSchedule frontier) {
    IntegerSet domain = statement.place().domain();
    List<Axis> axes = frontier.outline().axesOf(statement);
    return frontier.open(statement).stream()
        .filter(axis -> {
          List<Term> others =
              axes.stream()
                  .filter(other -> !other.equals(axis))
                  .<Term>map(other -> other.value(statement))
                  .toList();
          IterationSpace place = statement.place();
          return domain
              .and(place.primed(domain))
              .allows(
                  Term.equal(others, others.stream().map(place::primed).toList())
                      .and(axis.value(statement).below(place.primed(axis.value(statement)))));
        })
        .count();
  }

  /** Starting threads costs more than a tile, or an edge of a deeper nest, has to give. */
  private boolean worthThreads(List<Statement> part, PartialSchedule frontier) {
    return !frontier.threaded()
        && frontier.tiled().isEmpty()
        && part.stream()
            .anyMatch(statement ->
                freedom(statement, frontier)
                    > (statement.depth() == model.depth()
                            && strategy.basis() != Strategy.Basis.SPLIT
                        ? 0
                        : 1));
  }
}
