package dev.afina.schedule.refactor;

import dev.afina.schedule.tree.Gathering;
import dev.afina.nest.Execution.Reduction;
import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Expr.Binary;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.If;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Operator;
import dev.afina.nest.Variable;
import dev.afina.nest.Variable.Home;
import dev.afina.schedule.tree.Rewrite;
import dev.afina.schedule.tree.Uses;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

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
            Gathering.operator(body, Access.of(variable))
                .map(operator -> new Reduction(operator, variable))
                .stream())
        .toList();
  }
}
