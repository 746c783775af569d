package dev.afina.transform;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Gives a loop a counter of its own where the author also uses its name for other values, as in
 * {@code j = 1; edge(j); for j = 2 ...}.
 */
public final class CounterRenaming {
  private static final int FIRST_ID = -6_000_000;

  private final Variable shared;
  private final Variable own;

  private CounterRenaming(Variable shared) {
    this.shared = shared;
    own =
        Variable.scalar(
            FIRST_ID - shared.id(), shared.name() + "_own", shared.type(), Variable.Home.NEST);
  }

  public static Nest apply(Nest nest) {
    List<Node> nodes = nest.nodes();
    Set<Variable> copyable = Privatization.copyable(nodes, Aliasing.of(nest, false));
    Set<Variable> assigned =
        Uses.assignments(nodes)
            .map(assign -> assign.written().variable())
            .collect(Collectors.toSet());
    for (Variable counter : Uses.counters(nodes)) {
      if (assigned.contains(counter) && copyable.contains(counter)) {
        nodes = new CounterRenaming(counter).list(nodes, nest.liveAfter().contains(counter));
      }
    }
    return nest.withLoops(nodes.stream().map(Loop.class::cast).toList());
  }

  /** Later code may read what {@code nodes} leave in the variable if it {@code isLive}. */
  private List<Node> list(List<Node> nodes, boolean isLive) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      List<Node> rest = nodes.subList(result.size() + 1, nodes.size());
      boolean isRead =
          node.depth() > 0
              && (Flow.readFirst(rest, shared)
                  || (isLive
                      && (!Flow.alwaysAssigns(rest, shared)
                          || nodes.stream().anyMatch(Flow::mayContinue))));
      result.add(
          switch (node) {
            case Loop loop -> loop(loop, isRead);
            case If guard ->
                guard.mapBranches(
                    branch -> list(branch, isRead || (isLive && Flow.mayContinue(guard))));
            default -> node;
          });
    }
    return result;
  }

  private Loop loop(Loop loop, boolean isLive) {
    boolean inBounds = Uses.boundsMention(loop, Set.of(shared));
    if (!loop.counter().equals(shared)) {
      return loop.withBody(
          list(loop.body(), isLive || inBounds || Flow.readFirst(loop.body(), shared)));
    }
    return isLive || inBounds || Uses.modified(loop.body()).contains(shared)
        ? loop
        : loop.withCounter(own).withBody(Rewrite.replace(loop.body(), shared, Access.of(own)));
  }
}
