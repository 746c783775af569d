package dev.afina.schedule.arrange;

import dev.afina.schedule.arrange.Schedule.Grain;
import dev.afina.schedule.arrange.Schedule.Span;
import dev.afina.schedule.arrange.Schedule.Strip;
import dev.afina.schedule.arrange.Strategy.Fission;
import dev.afina.schedule.isl.IntegerSet;
import dev.afina.schedule.model.Model;
import dev.afina.schedule.model.Place;
import dev.afina.schedule.model.Statement;
import dev.afina.schedule.term.Term;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Builds a schedule from the outside in. At each level it splits the statements into parts, finds
 * the band of loops that a part may permute, and then tiles the band, orders it for registers, or
 * places one loop and starts again.
 */
public final class Arranger {
  /** Each kernel in a block brings more copies of the plain loops. */
  private static final int MOST_KERNELS = 2;

  private final Model model;
  private final Strategy strategy;
  private final Distribution distribution;
  private final Locality locality;

  private Arranger(Outline outline, Strategy strategy) {
    model = outline.model();
    this.strategy = strategy;
    distribution = new Distribution(outline);
    locality = new Locality(outline);
  }

  public static Schedule arrange(Outline outline, Strategy strategy) {
    Model model = outline.model();
    boolean noThreads = !strategy.threads() || !model.nest().surroundings().threadsAllowed();
    return new Arranger(outline, strategy)
        .group(
            outline.statements(),
            new Frontier(outline, List.of(), List.of(), noThreads, model.dependences()));
  }

  private Schedule group(List<Statement> group, Frontier frontier) {
    return Schedule.Sequence.of(
        distribution.parts(group, frontier, strategy.fission()).stream()
            .map(part -> part(part, frontier.within(part)))
            .toList());
  }

  private Schedule part(List<Statement> part, Frontier frontier) {
    List<Axis> band = frontier.band(part);
    if (band.isEmpty()) {
      return new Schedule.Leaf(part);
    }
    Roles roles = Roles.of(part, frontier, strategy, locality);
    List<Axis> untiled = band.stream().filter(axis -> !frontier.tiled().contains(axis)).toList();
    if (strategy.tiled() && !untiled.isEmpty() && gainsFromTiles(part, band, roles, frontier)) {
      return tiles(part, untiled, roles, frontier);
    }
    if (!frontier.isPerfect(part, band)) {
      return loop(part, band, frontier);
    }
    List<Axis> plain =
        band.stream()
            .filter(axis -> !axis.equals(roles.inner()) && roles.factor(axis) == 1)
            .toList();
    if (!plain.isEmpty()) {
      return loop(part, plain, frontier);
    }
    return roles.jammed().isEmpty()
        ? innermost(part, roles.inner(), frontier)
        : blocks(part, roles, 0, frontier);
  }

  private boolean gainsFromTiles(
      List<Statement> part, List<Axis> band, Roles roles, Frontier frontier) {
    boolean perfect = frontier.isPerfect(part, band);
    if (band.size() == 1) {
      // Within a strip, a temporary can become a buffer, and the loops inside can then move out.
      return !perfect
          && strategy.fission() != Fission.NONE
          && !distribution.unconfined(part, frontier).isEmpty()
          && band.getFirst().isFreeOf(frontier.pending());
    }
    boolean needsWavefront =
        !frontier.threaded() && band.stream().noneMatch(axis -> axis.isFreeOf(frontier.pending()));
    return strategy.tiles().everywhere()
        || !perfect
        || needsWavefront
        || locality.gainsFromTiles(Roles.deepest(part), band, roles.inner());
  }

  private Schedule tiles(List<Statement> part, List<Axis> axes, Roles roles, Frontier frontier) {
    List<Span> spans =
        new ArrayList<>(
            new Tiling(model, strategy.tiles())
                .spans(axes, roles, distribution.unconfined(part, frontier), frontier));
    Frontier inside = frontier.tiling(axes);
    if (!worthThreads(part, frontier)) {
      return strips(spans, group(part, inside));
    }
    Optional<Span> free =
        spans.stream().filter(span -> span.axis().isFreeOf(frontier.pending())).findFirst();
    if (free.isPresent()) {
      spans.remove(free.get());
      return new Strip(
          free.get().axis(),
          Grain.TILE,
          free.get().width(),
          true,
          strips(spans, group(part, inside.threading(true))));
    }
    return spans.size() < 2
        ? strips(spans, group(part, inside))
        : new Schedule.Wavefront(
            spans.get(0),
            spans.get(1),
            strips(spans.subList(2, spans.size()), group(part, inside.threading(true))));
  }

  private static Schedule strips(List<Span> spans, Schedule body) {
    Schedule tiled = body;
    for (Span span : spans.reversed()) {
      tiled = new Strip(span.axis(), Grain.TILE, span.width(), false, tiled);
    }
    return tiled;
  }

  /** Places the first of {@code axes}, or the first that threads can share. */
  private Schedule loop(List<Statement> part, List<Axis> axes, Frontier frontier) {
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
  private Schedule innermost(List<Statement> group, Axis axis, Frontier frontier) {
    Fission fission = strategy.fission() == Fission.FULL ? Fission.FULL : Fission.BY_SHAPE;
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

  private Schedule blocks(List<Statement> part, Roles roles, int placed, Frontier frontier) {
    if (placed == roles.jammed().size()) {
      return jam(part, roles, frontier.threading(true));
    }
    Span span = roles.jammed().get(placed);
    boolean threads = takesThreads(part, span.axis(), frontier);
    return new Strip(
        frontier.straightened(span.axis(), part),
        Grain.BLOCK,
        span.width(),
        threads,
        blocks(part, roles, placed + 1, frontier.threading(threads)));
  }

  private Schedule jam(List<Statement> part, Roles roles, Frontier frontier) {
    List<Statement> deepest = Roles.deepest(part);
    List<List<Statement>> kernels =
        Distribution.runs(part, distribution::sameShape).stream()
            .filter(run -> !Collections.disjoint(run, deepest))
            .limit(MOST_KERNELS)
            .toList();
    List<Span> block =
        roles.jammed().stream()
            .map(span -> new Span(frontier.straightened(span.axis(), part), span.width()))
            .toList();
    return new Schedule.Jam(
        block,
        frontier.straightened(roles.inner(), part),
        kernels,
        unjammed(part, roles, 0, frontier));
  }

  private Schedule unjammed(List<Statement> part, Roles roles, int placed, Frontier frontier) {
    if (placed == roles.jammed().size()) {
      return innermost(part, roles.inner(), frontier);
    }
    Axis axis = roles.jammed().get(placed).axis();
    return new Strip(
        frontier.straightened(axis, part),
        Grain.POINT,
        1,
        false,
        unjammed(part, roles, placed + 1, frontier.fixing(axis)));
  }

  private boolean takesThreads(List<Statement> part, Axis axis, Frontier frontier) {
    return worthThreads(part, frontier) && axis.isFreeOf(frontier.pending());
  }

  /** How many of the open loops around {@code statement} may run more than once for it. */
  private static long freedom(Statement statement, Frontier frontier) {
    IntegerSet domain = statement.place().domain();
    List<Axis> axes = frontier.outline().axesOf(statement);
    return frontier.open(statement).stream()
        .filter(axis -> {
          List<Term> others =
              axes.stream()
                  .filter(other -> !other.equals(axis))
                  .<Term>map(other -> other.value(statement))
                  .toList();
          Place place = statement.place();
          return domain
              .and(place.primed(domain))
              .allows(
                  Term.equal(others, others.stream().map(place::primed).toList())
                      .and(axis.value(statement).below(place.primed(axis.value(statement)))));
        })
        .count();
  }

  /** Starting threads costs more than a tile, or an edge of a deeper nest, has to give. */
  private boolean worthThreads(List<Statement> part, Frontier frontier) {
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
