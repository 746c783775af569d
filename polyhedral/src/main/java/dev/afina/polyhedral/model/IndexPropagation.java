package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The integer scalars whose values are known at one point of a nest, such as {@code at = i*n}. */
final class IndexPropagation {
  private static final int LARGEST_INDEX = 200;

  private final Set<Variable> changing;
  private final Map<Variable, Expr> values = new HashMap<>();

  /** For a nest that may change {@code changing}. */
  IndexPropagation(Set<Variable> changing) {
    this.changing = changing;
  }

  /** A copy for the code inside a node, which no longer knows {@code forgotten}. */
  IndexPropagation without(Set<Variable> forgotten) {
    IndexPropagation copy = new IndexPropagation(changing);
    copy.values.putAll(values);
    copy.values.keySet().removeAll(forgotten);
    return copy;
  }

  Expr inline(Expr expr) {
    return expr instanceof Access access && access.subscripts().isEmpty()
        ? values.getOrDefault(access.variable(), expr)
        : expr.map(this::inline);
  }

  /** Moves past {@code node}, which stands at {@code space} and may change {@code changed}. */
  void pass(Node node, Set<Variable> changed, IterationSpace space) {
    Optional<Map.Entry<Variable, Expr>> definition =
        switch (node) {
          case Assign assign when assign.update().isEmpty() ->
              Optional.of(Map.entry(assign.written().variable(), inline(assign.value())));
          case Declare declare ->
              declare.initial().map(value -> Map.entry(declare.variable(), inline(value)));
          default -> Optional.empty();
        };
    values.keySet().removeAll(changed);
    definition
        .filter(entry -> isIndex(entry.getKey(), entry.getValue(), space))
        .ifPresent(entry ->
            values.put(
                entry.getKey(), IntegerExprs.exactly(entry.getKey().type(), entry.getValue())));
  }

  private boolean isIndex(Variable variable, Expr value, IterationSpace space) {
    return variable.rank() == 0
        && variable.type().isInteger()
        && value.type().isInteger()
        && value.walk().limit(LARGEST_INDEX).count() < LARGEST_INDEX
        && Uses.reads(value)
            .allMatch(read -> !changing.contains(read) || space.loopOn(read).isPresent());
  }
}
