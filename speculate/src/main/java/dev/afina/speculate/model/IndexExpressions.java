package dev.afina.speculate.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The expressions that decide which iterations run, and which elements they touch. */
final class IndexExpressions {
  private static final int LARGEST_INLINED = 100;

  private IndexExpressions() {}

  static Stream<Expr> of(List<Node> nodes) {
    return Stream.concat(
        Uses.loops(nodes).flatMap(loop -> loop.expressions().stream()),
        Uses.accesses(nodes).flatMap(access -> access.subscripts().stream()));
  }

  /**
   * Inlines the temporaries that they use. A definition that may throw leaves an {@code Observe}.
   */
  static Node.Loop inlined(Node.Loop root) {
    List<Node> nest = List.of(root);
    for (Optional<Node.Assign> next = inlinable(nest); next.isPresent(); next = inlinable(nest)) {
      Node.Assign definition = next.get();
      List<Node> rest =
          Rewrite.lists(
              nest,
              nodes ->
                  nodes.stream()
                      .map(node ->
                          node.equals(definition) ? new Node.Observe(definition.value()) : node)
                      .toList());
      nest = Rewrite.replace(rest, definition.written().variable(), definition.value());
    }
    return (Node.Loop) nest.getFirst();
  }

  /** A single assignment dominates all uses of its temporary, or the class would not verify. */
  private static Optional<Node.Assign> inlinable(List<Node> nest) {
    Map<Variable, Long> assignments =
        Uses.assignments(nest)
            .collect(
                Collectors.groupingBy(
                    assign -> assign.written().variable(), Collectors.counting()));
    Set<Variable> indexVariables = variablesOf(nest);
    return Uses.assignments(nest)
        .filter(assign -> indexVariables.contains(assign.written().variable()))
        .filter(assign -> assign.written().variable().home() == Variable.Home.NEST)
        .filter(assign -> assignments.getOrDefault(assign.written().variable(), 0L) == 1)
        .filter(assign -> assign.update().isEmpty() && assign.value().type().isInteger())
        .filter(assign -> !Uses.mentionsAny(assign.value(), assignments.keySet()))
        .filter(assign -> assign.value().walk().count() <= LARGEST_INLINED)
        .findFirst();
  }

  private static Set<Variable> variablesOf(List<Node> nest) {
    Set<Variable> indexVariables = new HashSet<>();
    Consumer<Expr> add =
        expr ->
            Uses.accesses(expr)
                .map(Expr.Access::variable)
                .filter(it -> it.rank() == 0)
                .forEach(indexVariables::add);
    of(nest).forEach(add);
    for (Node.Assign assign : Uses.assignments(nest).toList().reversed()) {
      if (indexVariables.contains(assign.written().variable())) {
        add.accept(assign.value());
      }
    }
    return indexVariables;
  }
}
