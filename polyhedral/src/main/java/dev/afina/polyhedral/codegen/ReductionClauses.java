package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution.Reduction;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.transform.ReductionMatcher;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the OpenMP reduction clauses that let the iterations of a loop run at once. */
final class ReductionClauses {
  private ReductionClauses() {}

  /**
   * Empty unless private copies of some scalars settle all of {@code crossing}.
   *
   * @param crossing the dependences between the iterations of a loop with this {@code body}
   */
  static Optional<List<Reduction>> of(
      List<Dependence> crossing, List<Node> body, CodegenState state) {
    if (crossing.isEmpty()) {
      return Optional.of(List.of());
    }
    Set<Variable> assigned =
        Uses.assignments(body)
            .map(assign -> assign.written().variable())
            .collect(Collectors.toCollection(LinkedHashSet::new));
    boolean onlyScalars =
        crossing.stream()
            .allMatch(dependence -> {
              Variable home =
                  state
                      .locations()
                      .getOrDefault(dependence.variable(), Location.of(dependence.variable()))
                      .variable();
              return dependence.commutes() && (home.rank() == 0 || !assigned.contains(home));
            });
    assigned.removeAll(Uses.declared(body));
    List<Reduction> reductions = new ArrayList<>();
    for (Variable scalar : assigned.stream().filter(variable -> variable.rank() == 0).toList()) {
      Optional<Operator> operator = ReductionMatcher.operator(body, Access.of(scalar));
      if (operator.isEmpty() || scalar.home() == Variable.Home.REACHED) {
        return Optional.empty();
      }
      reductions.add(new Reduction(operator.get(), scalar));
    }
    return onlyScalars ? Optional.of(reductions) : Optional.empty();
  }
}
