package dev.afina.polyhedral.model;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Overlap;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Refuses a nest that is too large to model, or that misuses its counters. */
final class ModelLimits {
  private static final int DEEPEST_NEST = 10;
  static final int MOST_STATEMENTS = 64;
  private static final int MOST_NODES = 1000;
  private static final int MOST_CONTINUES = 8;

  private ModelLimits() {}

  static void check(Nest nest) {
    List<Node> roots = nest.nodes();
    checkSize(nest, MOST_NODES);
    if (Uses.nodes(roots).filter(Continue.class::isInstance).count() > MOST_CONTINUES) {
      throw MissedReason.TOO_LARGE_IN_MODEL.at(
          nest.origin(), MOST_CONTINUES, "jumps to the next iteration");
    }
    Set<Variable> counters = Uses.counters(roots);
    roots.forEach(root -> checkCounters(root, counters, Set.of()));
    for (Overlap overlap : nest.overlaps()) {
      for (Variable variable : List.of(overlap.first(), overlap.second())) {
        if (!overlap.testable() && counters.contains(variable)) {
          throw MissedReason.COUNTER_SHARES_STORAGE.at(nest.origin(), variable.name());
        }
      }
    }
  }

  static void checkSize(Nest nest, int mostNodes) {
    if (nest.depth() > DEEPEST_NEST) {
      throw MissedReason.TOO_DEEP_IN_MODEL.at(nest.origin(), nest.depth(), DEEPEST_NEST);
    }
    if (Uses.nodes(nest.nodes()).count() > mostNodes) {
      throw MissedReason.TOO_LARGE_IN_MODEL.at(nest.origin(), mostNodes, "statements");
    }
  }

  private static void checkCounters(Node node, Set<Variable> counters, Set<Variable> running) {
    if (node instanceof Assign assign && counters.contains(assign.written().variable())) {
      throw MissedReason.COUNTER_ASSIGNED.at(node.origin(), assign.written().variable().name());
    }
    for (Access access : node.expressions().stream().flatMap(Uses::accesses).toList()) {
      if (counters.contains(access.variable()) && !running.contains(access.variable())) {
        throw MissedReason.COUNTER_ESCAPES.at(node.origin(), access.variable().name());
      }
    }
    Set<Variable> inside = new HashSet<>(running);
    if (node instanceof Loop loop && !inside.add(loop.counter())) {
      throw MissedReason.COUNTER_ASSIGNED.at(node.origin(), loop.counter().name());
    }
    node.children().forEach(child -> checkCounters(child, counters, inside));
  }
}
