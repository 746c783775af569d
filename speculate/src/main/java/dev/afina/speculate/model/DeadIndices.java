package dev.afina.speculate.model;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Removes the assignments of integers that nothing reads. One that may throw leaves an {@code
 * Observe}.
 */
final class DeadIndices {
  private DeadIndices() {}

  static Node.Loop removed(Node.Loop root, Set<Variable> results) {
    Node.Loop fewer = loop(root, results);
    return fewer.equals(root) ? root : removed(fewer, results);
  }

  private static Node.Loop loop(Node.Loop loop, Set<Variable> liveAfter) {
    Set<Variable> live = Flow.liveBefore(loop.body(), loop, liveAfter);
    loop.expressions().stream().flatMap(Uses::reads).forEach(live::add);
    List<Node> body = list(loop.body(), live);
    if (body.isEmpty()) {
      throw MissedReason.UNUSED_VALUE.at(loop.origin());
    }
    return loop.withBody(body);
  }

  private static List<Node> list(List<Node> nodes, Set<Variable> liveAfter) {
    List<Node> kept = new ArrayList<>();
    for (int at = 0; at < nodes.size(); at++) {
      Node node = nodes.get(at);
      List<Node> rest = nodes.subList(at + 1, nodes.size());
      Set<Variable> surviving = new HashSet<>(liveAfter);
      surviving.removeIf(variable -> Flow.alwaysAssigns(rest, variable));
      Set<Variable> live = Flow.liveBefore(rest, node, surviving);
      switch (node) {
        case Node.Loop loop -> kept.add(loop(loop, live));
        case Node.If guard -> kept.add(branch(guard, live));
        case Node.Assign assign
            when assign.target().type().isInteger()
                && assign.written().subscripts().isEmpty()
                && assign.update().isEmpty()
                && !live.contains(assign.written().variable()) ->
            kept.add(new Node.Observe(assign.value()));
        default -> kept.add(node);
      }
    }
    kept.removeIf(node ->
        node instanceof Node.Observe observe && !ExceptionAnalysis.mayThrow(observe.value()));
    return kept;
  }

  private static Node branch(Node.If guard, Set<Variable> live) {
    Node.If fewer = guard.mapBranches(branch -> list(branch, live));
    return fewer.children().isEmpty() ? new Node.Observe(guard.condition()) : fewer;
  }
}
