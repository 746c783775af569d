package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.refactor.JamSegment.Guarded;
import dev.afina.refactor.JamSegment.Jammed;
import dev.afina.refactor.JamSegment.Run;
import dev.afina.refactor.JamSegment.Scope;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopMerger;
import dev.afina.transform.bounds.LoopRange;
import dev.afina.transform.bounds.RemainderSplit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Writes the copies of a body, jammed as its segments say. */
record JamWriter(Analysis analysis, Map<Jammed, Set<Variable>> temporaries) {

  /** The code for {@code jammed} under {@code header}, which holds for all {@code copies}. */
  List<Node> loop(Jammed jammed, Loop header, List<BodyCopy> copies) {
    List<Node> once =
        copies.equals(List.of(BodyCopy.SAME)) && jammed.factor() > 1
            ? jammed.loop().body()
            : write(jammed.inner(), copies);
    if (jammed.factor() == 1) {
      return List.of(header.withBody(once));
    }
    RemainderSplit split =
        new RemainderSplit(new LoopRange(header), jammed.factor(), analysis.nest().surroundings());
    if (!split.isPossible()) {
      throw MissedReason.STEP_TOO_LARGE.at(
          header.origin(), jammed.factor(), header.counter().name());
    }
    List<Node> group = new ArrayList<>();
    List<BodyCopy> more = new ArrayList<>();
    for (int steps = 0; steps < jammed.factor(); steps++) {
      for (BodyCopy copy : copies) {
        BodyCopy ahead = copy.ahead(header, steps);
        // The last copy keeps the names, so that it leaves the last values in them.
        more.add(steps == jammed.factor() - 1 ? ahead : withOwnTemporaries(ahead, jammed, group));
      }
    }
    group.addAll(write(jammed.inner(), more));
    return split.into(group, once, analysis.isLive(header.counter()), analysis.names());
  }

  private BodyCopy withOwnTemporaries(BodyCopy copy, Jammed jammed, List<Node> declarations) {
    BodyCopy own = copy;
    List<Node> body = jammed.loop().body();
    for (Variable temporary : temporaries.getOrDefault(jammed, Set.of())) {
      if (needsCopies(temporary, jammed)) {
        Variable other = analysis.names().numbered(temporary, temporary.type());
        own = own.renaming(temporary, other);
        if (!Uses.declared(body).contains(temporary)) {
          declarations.add(Build.declare(other));
        }
      }
    }
    return own;
  }

  /**
   * Whether {@code temporary} is live while other copies run, or would be declared twice in one
   * scope.
   */
  private boolean needsCopies(Variable temporary, Jammed jammed) {
    long users =
        jammed.inner().stream()
            .flatMap(JamSegment::walk)
            .filter(segment ->
                switch (segment) {
                  case Run run -> Uses.variables(run.nodes()).contains(temporary);
                  case Jammed inner -> Uses.boundsMention(inner.loop(), List.of(temporary));
                  case Guarded guarded -> Uses.mentions(guarded.guard().condition(), temporary);
                  case Scope _ -> false;
                })
            .count();
    boolean declared =
        jammed
            .walk()
            .anyMatch(segment ->
                segment instanceof Run run
                    && run.nodes().stream().anyMatch(node -> declares(node, temporary)));
    return (users > 1 || declared) && !isOnlyACounter(temporary);
  }

  private static boolean declares(Node node, Variable variable) {
    return node instanceof Declare declare && declare.variable().equals(variable);
  }

  private boolean isOnlyACounter(Variable variable) {
    return Flow.isOnlyACounter(analysis.nest().nodes(), variable)
        && Uses.counters(analysis.nest().nodes()).contains(variable);
  }

  private List<Node> write(List<JamSegment> segments, List<BodyCopy> copies) {
    return segments.stream().flatMap(segment -> write(segment, copies).stream()).toList();
  }

  private List<Node> write(JamSegment segment, List<BodyCopy> copies) {
    return switch (segment) {
      case Run run -> inTurn(run.nodes(), copies);
      case Scope scope -> List.of(new Block(write(scope.inner(), copies), scope.block().origin()));
      case Guarded guarded -> guarded(guarded, copies);
      case Jammed jammed when jammed.uniform() || copies.size() == 1 ->
          loop(jammed, header(jammed.loop(), copies.getFirst()), copies);
      case Jammed jammed -> nonRectangular(jammed, copies);
    };
  }

  private static Loop header(Loop loop, BodyCopy copy) {
    return (Loop) copy.of(List.of(loop.withBody(List.of()))).getFirst();
  }

  private List<Node> inTurn(List<Node> nodes, List<BodyCopy> copies) {
    List<Node> withoutCounters =
        nodes.stream()
            .filter(
                node -> !(node instanceof Declare declare && isOnlyACounter(declare.variable())))
            .toList();
    return IntStream.range(0, copies.size())
        .mapToObj(at -> copies.get(at).of(at == 0 ? nodes : withoutCounters))
        .flatMap(List::stream)
        .toList();
  }

  private List<Node> guarded(Guarded guarded, List<BodyCopy> copies) {
    If guard = guarded.guard();
    List<Node> test = List.of(new If(guard.condition(), List.of(), List.of(), guard.origin()));
    List<Expr> conditions =
        copies.stream()
            .map(copy -> ((If) copy.of(test).getFirst()).condition())
            .distinct()
            .toList();
    Expr all = conditions.stream().reduce(IntegerExprs::and).orElseThrow();
    List<Node> otherwise =
        guarded.uniform() || copies.size() == 1
            ? write(guarded.whenFalse(), copies)
            : inTurn(List.of(guard), copies);
    return List.of(new If(all, write(guarded.whenTrue(), copies), otherwise, guard.origin()));
  }

  private List<Node> nonRectangular(Jammed jammed, List<BodyCopy> copies) {
    List<Loop> loops =
        copies.stream().map(copy -> (Loop) copy.of(List.of(jammed.loop())).getFirst()).toList();
    List<Node> merged =
        LoopMerger.merge(loops, shared -> loop(jammed, shared, copies), analysis.names());
    return analysis.isLive(jammed.loop().counter())
        ? Build.joined(merged, new LoopRange(loops.getLast()).leaveExitValue())
        : merged;
  }
}
