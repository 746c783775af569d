package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.transform.Rewrite;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Splits off the first and last iterations of a loop, in which an index such as {@code min(i + 1,
 * n)} is clamped. The others then have plain indices.
 */
final class EdgePeeling {
  private static final int MOST_PEELED = 4;

  /** The three parts, in their order. */
  record Parts(Optional<Loop> before, Loop middle, Optional<Loop> after) {}

  private final Loop loop;
  private final LoopRange range;
  private long before;
  private long after;

  private EdgePeeling(Loop loop) {
    this.loop = loop;
    range = new LoopRange(loop);
  }

  /** {@code loop} must count up by one, between bounds that it does not change. */
  static Parts of(Loop loop) {
    return new EdgePeeling(loop).parts();
  }

  private Parts parts() {
    List<Node> plain =
        range.type().isUnsigned() ? loop.body() : Rewrite.expressions(loop.body(), this::unclamped);
    Expr first = IntegerExprs.plus(range.first(), before);
    Expr last = IntegerExprs.plus(range.last(), -after);
    if (before + after == 0) {
      return new Parts(Optional.empty(), loop.withBody(plain), Optional.empty());
    }
    return new Parts(
        Optional.of(
                between(
                    range.first(),
                    IntegerExprs.extremum(-1, List.of(IntegerExprs.plus(first, -1), range.last()))))
            .filter(_ -> before > 0),
        between(first, last).withBody(plain),
        Optional.of(
                between(
                    IntegerExprs.extremum(1, List.of(IntegerExprs.plus(last, 1), first)),
                    range.last()))
            .filter(_ -> after > 0));
  }

  private Loop between(Expr first, Expr last) {
    return loop.withRange(first, Bound.UP_TO, last, loop.step());
  }

  private Expr unclamped(Expr expr) {
    if (!(expr.bare() instanceof Binary clamp && clamp.is(Operator.MIN, Operator.MAX))
        || clamp.walk().anyMatch(part -> part.type().isUnsigned())) {
      return expr instanceof Macro ? expr : expr.map(this::unclamped);
    }
    boolean isUpper = clamp.is(Operator.MIN);
    for (List<Expr> sides : List.of(clamp.operands(), clamp.operands().reversed())) {
      Expr moving = sides.getFirst();
      Expr atEnd = Rewrite.replace(moving, loop.counter(), isUpper ? range.last() : range.first());
      OptionalLong beyond =
          isUpper
              ? LinearExpr.difference(atEnd, sides.getLast())
              : LinearExpr.difference(sides.getLast(), atEnd);
      if (LinearExpr.of(moving).coefficient(loop.counter()).orElse(0) == 1
          && beyond.orElse(Long.MAX_VALUE) <= MOST_PEELED) {
        after = Math.max(after, isUpper ? beyond.getAsLong() : 0);
        before = Math.max(before, isUpper ? 0 : beyond.getAsLong());
        return IntegerExprs.exactly(clamp.type(), moving);
      }
    }
    return expr;
  }
}
