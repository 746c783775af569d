package dev.afina.refactor;

import dev.afina.ir.Node;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the variables that carry no value from one iteration to another. */
record Temporaries(Analysis analysis) {

  /** The scalars that none of {@code bodies} reads before it has set them. */
  Set<Variable> in(List<List<Node>> bodies) {
    return bodies.stream()
        .flatMap(body -> Uses.modified(body).stream())
        .filter(variable -> !analysis.aliasing().isAliased(variable))
        .filter(variable -> bodies.stream().noneMatch(body -> Flow.readFirst(body, variable)))
        .filter(variable -> variable.rank() == 0)
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The temporaries that are dead after the nest, so that any order of the iterations will do. */
  Set<Variable> deadAfter(List<List<Node>> bodies) {
    Set<Variable> found = in(bodies);
    found.removeIf(analysis::isLive);
    return found;
  }

  /** The temporaries that allow any order of the iterations in which the last one stays last. */
  Set<Variable> lastPrivatizable(List<List<Node>> bodies) {
    Set<Variable> found = in(bodies);
    found.removeIf(variable ->
        analysis.isLive(variable) && !bodies.stream().allMatch(body -> isSetLast(variable, body)));
    return found;
  }

  /** Whether the last run of {@code body} sets {@code variable}, if any run does. */
  boolean isSetLast(Variable variable, List<Node> body) {
    return Uses.nodes(body).noneMatch(Continue.class::isInstance)
        && (Flow.alwaysAssigns(body, variable) || isSetAlike(variable, body, List.of()));
  }

  private boolean isSetAlike(Variable variable, List<Node> nodes, List<Variable> counters) {
    return nodes.stream()
        .filter(node -> Uses.modified(node.children()).contains(variable))
        .allMatch(node ->
            node.expressions().stream().allMatch(expr -> analysis.isInvariant(expr, counters))
                && isSetAlike(
                    variable,
                    node.children(),
                    node instanceof Loop loop ? with(counters, loop) : counters));
  }

  private List<Variable> with(List<Variable> counters, Loop loop) {
    return analysis.isCounted(loop) ? Lists.append(counters, loop.counter()) : counters;
  }
}
