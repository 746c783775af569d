package dev.afina.refactor;

import dev.afina.ir.Execution.Reduction;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Variable.Home;
import dev.afina.transform.ReductionMatcher;
import dev.afina.transform.Uses;
import java.util.List;

/** Finds the scalars that only gather values, with an operator whose order does not matter. */
final class Reductions {
  private Reductions() {}

  static List<Reduction> in(List<Node> body, Analysis analysis) {
    return Uses.changed(body).stream()
        .filter(variable -> variable.rank() == 0 && variable.home() == Home.OUTSIDE)
        .filter(variable -> !analysis.aliasing().isEntangled(variable))
        // A thread's own copy would let it evaluate operands that the original skips.
        .filter(variable ->
            variable.type().isInteger() || !analysis.nest().surroundings().shortCircuits())
        .filter(variable -> !variable.type().rounds())
        .flatMap(variable ->
            ReductionMatcher.operator(body, Access.of(variable))
                .map(operator -> new Reduction(operator, variable))
                .stream())
        .toList();
  }
}
