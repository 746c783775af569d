package dev.afina.refactor;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Shifts each run of the inner loop by {@code factor} for each step of the outer counter. Nothing
 * changes order, but an interchange or tiles may be legal afterwards. {@code do j = 1, m} in a loop
 * on {@code i} becomes {@code do j_skewed = i + 1, i + m; j = j_skewed - i}, in 64 bits.
 */
public record Skew(int factor) implements NestRefactoring {
  public Skew {
    if (factor < 1) {
      throw new IllegalArgumentException("a loop is skewed by at least 1");
    }
  }

  public Skew() {
    this(1);
  }

  @Override
  public String name() {
    return "skew";
  }

  @Override
  public String title() {
    return "Skew the inner loop" + (factor == 1 ? "" : " by " + factor);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Band band = Band.pair(analysis.root());
    Loop outer = band.loops().getFirst();
    Loop inner = band.loops().getLast();
    for (Loop loop : band.loops()) {
      Directives.requireNone(loop);
      if (!analysis.isCounted(loop)) {
        throw MissedReason.NOT_COUNTED_IN_REFACTORING.at(loop.origin(), loop.counter().name());
      }
    }
    if (inner.execution().threads() == Threads.CONCURRENT) {
      throw MissedReason.HAS_DIRECTIVE.at(inner.origin(), inner.counter().name());
    }
    List<Node> body = new ArrayList<>(outer.body());
    int position = band.positions().getFirst();
    body.remove(position);
    body.addAll(position, skewed(outer, inner, analysis));
    return new Replacement(
        "skewed %s by %d for each step of %s"
            .formatted(inner.counter().name(), factor, outer.counter().name()),
        List.of(outer.withBody(body)));
  }

  private List<Node> skewed(Loop outer, Loop inner, Analysis analysis) {
    Variable counter = inner.counter();
    boolean declares =
        counter.home() == Home.NEST && !Uses.declared(outer.body()).contains(counter);
    boolean readLater =
        !declares && (analysis.isLive(counter) || !Flow.isOnlyACounter(outer.body(), counter));
    if (readLater) {
      Jumps.forbid(inner.body(), Trait.LEAVES);
      Jumps.forbid(inner.body(), Trait.CONTINUES);
    }
    SavedBounds saved = SavedBounds.of(inner, analysis);
    LoopRange range = saved.range();
    int way = (new LoopRange(outer).direction() < 0) == (range.direction() < 0) ? 1 : -1;
    Expr shift =
        IntegerExprs.times(factor, IntegerExprs.exactly(Type.LONG, Access.of(outer.counter())));
    UnaryOperator<Expr> shifted =
        bound -> IntegerExprs.moved(IntegerExprs.as(Type.LONG, bound), way, shift);
    Variable skewed = analysis.names().variable(counter, "skewed", Type.LONG, Shape.SCALAR);
    Expr value =
        IntegerExprs.as(counter.type(), IntegerExprs.moved(Access.of(skewed), -way, shift));
    Node restored = declares ? Build.declare(counter, value) : Build.assign(counter, value);
    Loop loop =
        new Loop(
            skewed,
            shifted.apply(range.first()),
            inner.bound(),
            shifted.apply(range.to()),
            range.type().isUnsigned() ? signed(range) : saved.loop().step(),
            Uses.variables(inner.body()).contains(counter)
                ? Build.joined(List.of(restored), inner.body())
                : inner.body(),
            inner.execution(),
            inner.origin());
    boolean comparedUnsigned =
        range.from().type().isUnsigned() && !(range.from() instanceof IntegerLiteral);
    List<Node> nodes = comparedUnsigned ? range.whenEntered(List.of(loop), false) : List.of(loop);
    return Build.joined(
        saved.setup(), readLater ? Build.joined(nodes, range.leaveExitValue()) : nodes);
  }

  private static Expr signed(LoopRange range) {
    Expr stride = IntegerExprs.as(Type.LONG, range.stride());
    return range.direction() < 0 ? IntegerExprs.negated(stride) : stride;
  }
}
