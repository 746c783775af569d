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
 * Makes a band rectangular where its exact bounds cannot be interchanged: {@code do i = j, n, 2}
 * becomes {@code do i = 1, n} around {@code if (i >= j .and. mod(i - j, 2) == 0)}.
 */
final class RectangularHull {
  private final Band band;
  private final CounterIntervals intervals;
  private final List<Expr> conditions = new ArrayList<>();

  private RectangularHull(Band band) {
    this.band = band;
    intervals = new CounterIntervals(band.counters());
  }

  /** Applies {@code change} to the rectangular hull of {@code band}. */
  static List<Node> around(Band band, Function<Band, List<Node>> change) {
    List<Node> nodes = change.apply(new RectangularHull(band).rectangular());
    // The new bounds rest on the last value of an outer counter, which an empty loop lacks.
    for (Loop loop : band.loops().reversed()) {
      nodes = band.isNonRectangular(loop) ? nodes : new LoopRange(loop).whenEntered(nodes, false);
    }
    return nodes;
  }

  private Band rectangular() {
    List<Loop> loops = new ArrayList<>();
    for (Loop loop : band.loops()) {
      LoopRange range = new LoopRange(loop);
      if (band.isNonRectangular(loop)) {
        loops.add(widened(range));
      } else {
        loops.add(loop);
        if (!range.from().type().isUnsigned()) {
          intervals.limit(loop.counter(), range.direction(), range.first(), range.last());
        }
      }
    }
    Expr inside = conditions.stream().reduce(IntegerExprs::and).orElseThrow();
    loops.add(loops.removeLast().withBody(Build.when(inside, band.innerBody())));
    return new Band(loops, band.positions());
  }

  private Loop widened(LoopRange range) {
    Loop loop = range.loop();
    boolean signed =
        loop.expressions().stream().flatMap(Expr::walk).noneMatch(part -> part.type().isUnsigned());
    if (!signed
        || range.type().isUnsigned()
        || range.literalStep().isEmpty()
        || !range.first().equals(range.from())) {
      throw notLinear(loop);
    }
    boolean upwards = range.direction() > 0;
    Expr counter = Access.of(loop.counter());
    Expr step = loop.step();
    if (moves(loop.first())) {
      Operator reached = upwards ? Operator.GREATER_EQUAL : Operator.LESS_EQUAL;
      conditions.add(IntegerExprs.test(reached, counter, range.first()));
      if (!range.hasUnitStep()) {
        Expr offset =
            IntegerExprs.remainder(IntegerExprs.minus(counter, range.first()), range.stride());
        conditions.add(IntegerExprs.test(Operator.EQUAL, offset, IntegerExprs.number(0)));
        step = IntegerExprs.number(range.direction());
      }
    }
    if (moves(loop.limit())) {
      conditions.add(range.admits(counter));
    }
    Expr first = intervals.extreme(loop.first(), !upwards).orElseThrow(() -> notLinear(loop));
    Expr limit = intervals.extreme(loop.limit(), upwards).orElseThrow(() -> notLinear(loop));
    return loop.withRange(IntegerExprs.as(range.type(), first), loop.bound(), limit, step);
  }

  private boolean moves(Expr bound) {
    return Uses.mentionsAny(bound, band.counters());
  }

  private static Refusal notLinear(Loop loop) {
    return MissedReason.BOUNDS_NOT_LINEAR.at(loop.origin(), loop.counter().name());
  }
}
