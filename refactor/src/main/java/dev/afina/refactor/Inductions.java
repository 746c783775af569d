package dev.afina.refactor;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;

/**
 * Steps an index at the top of an iteration, so that the next one need not wait for an inner loop:
 * {@code t = x(jx); do i...; jx = jx + inc} becomes {@code jx_old = jx; jx = jx + inc; t =
 * x(jx_old); do i...}.
 */
final class Inductions {
  private Inductions() {}

  /** The nest of {@code analysis}, with each such step of its root moved. */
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
        && !analysis.aliasing().isEntangled(index)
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
