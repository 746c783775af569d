package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * Keeps what a band's headers did apart from running the body: an inner one was evaluated only if
 * the outer loops were entered, and each left a value in its counter.
 */
record Counters(Band band, Analysis analysis) {

  List<Node> around(List<Node> moved) {
    int needed = 0;
    for (int level = 1; level < band.size(); level++) {
      Loop loop = band.loops().get(level);
      if (analysis.isLive(loop.counter())
          || !loop.expressions().stream().allMatch(Flow::cannotFail)) {
        needed = level;
      }
    }
    return around(moved, 0, needed, BodyCopy.SAME);
  }

  /** The code inside the loops before {@code level}, where {@code last} is their last iteration. */
  private List<Node> around(List<Node> moved, int level, int needed, BodyCopy last) {
    Loop loop = band.loops().get(level);
    UnaryOperator<Expr> lastly =
        bound -> band.isSlanted(loop) ? last.of(Rewrite.plain(bound)) : bound;
    LoopRange trip =
        new LoopRange(
            loop.withRange(
                lastly.apply(loop.first()), loop.bound(), lastly.apply(loop.limit()), loop.step()));
    boolean live = analysis.isLive(loop.counter());
    if (level == needed) {
      return live ? Build.joined(moved, trip.leaveExitValue()) : moved;
    }
    if (band.isSlanted(loop)) {
      Loop inner = band.loops().get(needed);
      throw analysis.isLive(inner.counter())
          ? MissedReason.COUNTER_READ_LATER.at(inner.origin(), inner.counter().name())
          : MissedReason.BOUNDS_NOT_LINEAR.at(inner.origin(), inner.counter().name());
    }
    List<Node> inside = around(moved, level + 1, needed, last.with(loop.counter(), trip.last()));
    return trip.whenEntered(
        live ? Build.joined(inside, List.of(Build.assign(loop.counter(), trip.exit()))) : inside,
        live);
  }
}
