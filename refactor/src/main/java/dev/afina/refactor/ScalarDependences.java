package dev.afina.refactor;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.SumInPlace;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Rewrites that remove a dependence through a scalar, so that a refused refactoring may become
 * legal.
 */
final class ScalarDependences {
  private ScalarDependences() {}

  /**
   * {@code loop}, with each scalar sum such as {@code s = 0; do k; s = s + x; c(i) = s} accumulated
   * in its element.
   */
  static Loop inPlace(Loop loop, Analysis analysis) {
    Loop root = loop;
    List<Node> body = root.body();
    if (Uses.nodes(body).anyMatch(Flow::mayContinue)) {
      return root;
    }
    Set<Variable> data = new HashSet<>(analysis.aliasing().changing(body));
    Set<Variable> counters = Uses.counters(body);
    data.removeIf(variable -> counters.contains(variable) && Flow.isOnlyACounter(body, variable));
    SumInPlace sums = new SumInPlace(data, analysis.aliasing());
    for (Variable sum : new Temporaries(analysis).deadAfter(List.of(body))) {
      if (!counters.contains(sum) && !Uses.isHidden(sum, body)) {
        Loop undeclared = root.withBody(undeclared(sum, root.body()));
        Loop summed = (Loop) sums.apply(List.of(undeclared), sum, 1).getFirst();
        root = summed.equals(undeclared) ? root : summed;
      }
    }
    return root;
  }

  private static List<Node> undeclared(Variable sum, List<Node> body) {
    return Rewrite.lists(
        body,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof Declare declare && declare.variable().equals(sum)
                        ? declare.initial().stream()
                            .map(value ->
                                new Assign(
                                    Access.of(sum), Optional.empty(), value, declare.origin()))
                        : Stream.of(node))
                .toList());
  }

  /**
   * Steps an induction variable at the top of the root's body: {@code t = x(jx); do i...; jx = jx +
   * inc} becomes {@code jx_old = jx; jx = jx + inc; t = x(jx_old); do i...}.
   */
  static Nest steppedFirst(Analysis analysis) {
    Loop root = analysis.root();
    List<Node> body = root.body();
    if (body.stream().anyMatch(Flow::mayContinue)) {
      return analysis.nest();
    }
    for (int at = 0; at < root.body().size(); at++) {
      if (root.body().get(at) instanceof Assign step && isLateStep(step, at, analysis)) {
        body = moved(step, body, analysis);
      }
    }
    return analysis.with(root.withBody(body));
  }

  private static boolean isLateStep(Assign step, int at, Analysis analysis) {
    Variable index = step.written().variable();
    Loop root = analysis.root();
    List<Node> before = root.body().subList(0, at);
    List<Node> others = Build.joined(before, root.body().subList(at + 1, root.body().size()));
    return index.rank() == 0
        && index.type().isInteger()
        && index.home() != Variable.Home.NEST
        && before.stream().anyMatch(node -> node.depth() > 0)
        && !analysis.aliasing().isAliased(index)
        && !Uses.modified(others).contains(index)
        && !Uses.isHidden(index, before)
        && analysis.isInvariant(step.value(), List.of(index, root.counter()));
  }

  private static List<Node> moved(Assign step, List<Node> body, Analysis analysis) {
    Variable index = step.written().variable();
    int at = body.indexOf(step);
    List<Node> before = body.subList(0, at);
    List<Node> nodes = new ArrayList<>();
    if (Uses.mentions(before, index)) {
      Variable old = analysis.names().variable(index, "old", index.type(), Shape.SCALAR);
      nodes.add(Build.declare(old, Access.of(index)));
      before = BodyCopy.SAME.renaming(index, old).of(before);
    }
    nodes.add(step);
    nodes.addAll(before);
    nodes.addAll(body.subList(at + 1, body.size()));
    return nodes;
  }
}
