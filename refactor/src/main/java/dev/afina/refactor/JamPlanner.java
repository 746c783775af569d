package dev.afina.refactor;

import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.refactor.JamSegment.Guarded;
import dev.afina.refactor.JamSegment.Jammed;
import dev.afina.refactor.JamSegment.Run;
import dev.afina.refactor.JamSegment.Scope;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopMerger;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Decides which loops inside an unrolled one its copies can share. */
record JamPlanner(Analysis analysis) {

  /**
   * What holds for a list of nodes.
   *
   * @param shared the counters that have one value in all copies
   * @param factors for the loops that are still to come, outermost first
   */
  private record Context(List<Variable> shared, List<Integer> factors) {}

  /** The nest's loop, unrolled by the first of {@code factors}. */
  Jammed of(List<Integer> factors) {
    return jammed(0, analysis.root(), true, new Context(List.of(), factors));
  }

  private Jammed jammed(int start, Loop loop, boolean uniform, Context context) {
    int factor = context.factors().isEmpty() ? 1 : context.factors().getFirst();
    List<Variable> shared =
        factor > 1 ? context.shared() : Lists.append(context.shared(), loop.counter());
    Context inside = new Context(shared, context.factors().stream().skip(1).toList());
    return new Jammed(start, loop, uniform, factor, cut(loop.body(), 0, inside));
  }

  private List<JamSegment> cut(List<Node> nodes, int offset, Context context) {
    // Further factors are for the deepest loops.
    int deepest = nodes.stream().mapToInt(Node::depth).max().orElse(0);
    List<JamSegment> segments = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      Optional<JamSegment> shared =
          shared(
              offset + at,
              node,
              node.depth() == deepest ? context : new Context(context.shared(), List.of()));
      if (shared.isEmpty() && !segments.isEmpty() && segments.getLast() instanceof Run run) {
        segments.set(
            segments.size() - 1, new Run(run.start(), Build.joined(run.nodes(), List.of(node))));
      } else {
        segments.add(shared.orElse(new Run(offset + at, List.of(node))));
      }
    }
    return segments;
  }

  private Optional<JamSegment> shared(int start, Node node, Context context) {
    boolean uniform =
        node.expressions().stream().allMatch(expr -> analysis.isInvariant(expr, context.shared()));
    Optional<JamSegment> segment =
        switch (node) {
          case Loop loop when canShare(loop, uniform, context) ->
              Optional.of(jammed(start, loop, uniform, context));
          case If guard ->
              Optional.of(
                  new Guarded(
                      start,
                      guard,
                      uniform,
                      cut(guard.whenTrue(), 0, context),
                      uniform
                          ? cut(guard.whenFalse(), guard.whenTrue().size(), context)
                          : List.of(new Run(guard.whenTrue().size(), guard.whenFalse()))));
          case Block block -> Optional.of(new Scope(start, block, cut(block.body(), 0, context)));
          default -> Optional.empty();
        };
    return segment.filter(found -> found.walk().anyMatch(Jammed.class::isInstance));
  }

  private boolean canShare(Loop loop, boolean uniform, Context context) {
    Set<Variable> changing = analysis.aliasing().changing(List.of(loop));
    boolean invariant =
        analysis.isCounted(loop)
            && Flow.isOnlyACounter(analysis.nest().nodes(), loop.counter())
            && analysis.isInvariant(loop.step(), context.shared())
            && !Uses.boundsMention(loop, changing);
    // A directive's clauses would not name the copies of a scalar.
    boolean clausesHold =
        loop.execution().threads() != Threads.DIRECTIVE
            || Uses.assignments(loop.body())
                .noneMatch(assign ->
                    assign.written().subscripts().isEmpty()
                        && Flow.readFirst(loop.body(), assign.written().variable()));
    return invariant && clausesHold && (uniform || LoopMerger.suits(loop));
  }
}
