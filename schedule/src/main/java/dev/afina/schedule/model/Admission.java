package dev.afina.schedule.model;

import dev.afina.nest.Expr.Access;
import dev.afina.nest.Nest;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.Continue;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Overlap;
import dev.afina.nest.Variable;
import dev.afina.schedule.tree.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The rules that a nest's tree must meet before any of it is modelled. */
final class Admission {
  static final int DEEPEST_NEST = 10;
  static final int MOST_STATEMENTS = 64;
  private static final int MOST_NODES = 1000;
  private static final int MOST_CONTINUES = 8;

  private Admission() {}

  static void check(Nest nest) {
    Loop root = nest.root();
    if (nest.depth() > DEEPEST_NEST) {
      throw Obstacle.TOO_DEEP.at(root.origin(), nest.depth(), DEEPEST_NEST);
    }
    if (root.walk().count() > MOST_NODES) {
      throw Obstacle.TOO_LARGE.at(root.origin(), MOST_NODES, "statements");
    }
    if (root.walk().filter(Continue.class::isInstance).count() > MOST_CONTINUES) {
      throw Obstacle.TOO_LARGE.at(root.origin(), MOST_CONTINUES, "jumps to the next iteration");
    }
    Set<Variable> counters = counters(root);
    checkCounters(root, counters, Set.of());
    for (Overlap overlap : nest.overlaps()) {
      for (Variable variable : List.of(overlap.first(), overlap.second())) {
        if (!overlap.testable() && counters.contains(variable)) {
          throw Obstacle.COUNTER_SHARES_STORAGE.at(root.origin(), variable.name());
        }
      }
    }
  }

  static Set<Variable> counters(Loop root) {
    return Uses.loops(List.of(root)).map(Loop::counter).collect(Collectors.toSet());
  }

  private static void checkCounters(Node node, Set<Variable> counters, Set<Variable> running) {
    if (node instanceof Assign assign && counters.contains(assign.written().variable())) {
      throw Obstacle.COUNTER_ASSIGNED.at(node.origin(), assign.written().variable().name());
    }
    for (Access access : node.expressions().stream().flatMap(Uses::accesses).toList()) {
      if (counters.contains(access.variable()) && !running.contains(access.variable())) {
        throw Obstacle.COUNTER_ESCAPES.at(node.origin(), access.variable().name());
      }
    }
    Set<Variable> inside = new HashSet<>(running);
    if (node instanceof Loop loop && !inside.add(loop.counter())) {
      throw Obstacle.COUNTER_ASSIGNED.at(node.origin(), loop.counter().name());
    }
    node.children().forEach(child -> checkCounters(child, counters, inside));
  }
}
