package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.CounterIntervals;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Squares off a band whose exact bounds cannot be turned round: {@code do i = j, n, 2} becomes
 * {@code do i = 1, n} around {@code if (i >= j .and. mod(i - j, 2) == 0)}.
 */
final class RectangularHull {
  private final Band band;
  private final CounterIntervals box;
  private final List<Expr> conditions = new ArrayList<>();

  private RectangularHull(Band band) {
    this.band = band;
    box = new CounterIntervals(band.counters());
  }

  /** What {@code change} makes of the hull of {@code band}, in which no loop is slanted. */
  static List<Node> around(Band band, Function<Band, List<Node>> change) {
    List<Node> nodes = change.apply(new RectangularHull(band).squared());
    // The new bounds rest on the last value of an outer counter, which an empty loop lacks.
    for (Loop loop : band.loops().reversed()) {
      nodes = band.isSlanted(loop) ? nodes : new LoopRange(loop).whenEntered(nodes, false);
    }
    return nodes;
  }

  private Band squared() {
    List<Loop> loops = new ArrayList<>();
    for (Loop loop : band.loops()) {
      LoopRange trip = new LoopRange(loop);
      if (band.isSlanted(loop)) {
        loops.add(widened(trip));
      } else {
        loops.add(loop);
        if (!trip.from().type().isUnsigned()) {
          box.limit(loop.counter(), trip.direction(), trip.first(), trip.last());
        }
      }
    }
    Expr inside = conditions.stream().reduce(IntegerExprs::and).orElseThrow();
    loops.add(loops.removeLast().withBody(Build.when(inside, band.core())));
    return new Band(loops, band.positions());
  }

  private Loop widened(LoopRange trip) {
    Loop loop = trip.loop();
    boolean signed =
        loop.expressions().stream().flatMap(Expr::walk).noneMatch(part -> part.type().isUnsigned());
    if (!signed
        || trip.type().isUnsigned()
        || trip.literalStep().isEmpty()
        || !trip.first().equals(trip.from())) {
      throw notLinear(loop);
    }
    boolean upwards = trip.direction() > 0;
    Expr counter = Access.of(loop.counter());
    Expr step = loop.step();
    if (moves(loop.first())) {
      Operator reached = upwards ? Operator.GREATER_EQUAL : Operator.LESS_EQUAL;
      conditions.add(IntegerExprs.test(reached, counter, trip.first()));
      if (!trip.hasUnitStep()) {
        Expr offset =
            IntegerExprs.remainder(IntegerExprs.minus(counter, trip.first()), trip.stride());
        conditions.add(IntegerExprs.test(Operator.EQUAL, offset, IntegerExprs.number(0)));
        step = IntegerExprs.number(trip.direction());
      }
    }
    if (moves(loop.limit())) {
      conditions.add(trip.admits(counter));
    }
    Expr first = box.extreme(loop.first(), !upwards).orElseThrow(() -> notLinear(loop));
    Expr limit = box.extreme(loop.limit(), upwards).orElseThrow(() -> notLinear(loop));
    return loop.withRange(IntegerExprs.as(trip.type(), first), loop.bound(), limit, step);
  }

  private boolean moves(Expr bound) {
    return Uses.mentionsAny(bound, band.counters());
  }

  private static Refusal notLinear(Loop loop) {
    return MissedReason.BOUNDS_NOT_LINEAR.at(loop.origin(), loop.counter().name());
  }
}
