package dev.afina.schedule.refactor;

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
  private static final Set<Operator> OF_INTEGERS =
      Set.of(
          Operator.ADD,
          Operator.MULTIPLY,
          Operator.MIN,
          Operator.MAX,
          Operator.BIT_AND,
          Operator.BIT_OR,
          Operator.BIT_XOR);
  private static final Set<Operator> OF_TRUTH_VALUES =
      Set.of(Operator.AND, Operator.OR, Operator.EQUIVALENT, Operator.NOT_EQUIVALENT);

  private Reductions() {}

  static List<Reduction> in(List<Node> body, Analysis analysis) {
    return Uses.changed(body).stream()
        .filter(variable -> variable.rank() == 0 && variable.home() == Home.OUTSIDE)
        .filter(variable -> !analysis.aliasing().isEntangled(variable))
        // A thread's own copy would let it evaluate operands that the original skips.
        .filter(variable ->
            variable.type().isInteger() || !analysis.nest().surroundings().shortCircuits())
        .flatMap(variable ->
            operator(body, variable).map(operator -> new Reduction(operator, variable)).stream())
        .toList();
  }

  private static Optional<Operator> operator(List<Node> body, Variable variable) {
    List<Optional<Operator>> operators = uses(body, variable).distinct().toList();
    Set<Operator> exact =
        switch (variable.type().kind()) {
          case SIGNED, UNSIGNED -> OF_INTEGERS;
          case BOOLEAN -> OF_TRUTH_VALUES;
          case REAL, COMPLEX -> Set.of();
        };
    return operators.size() == 1 ? operators.getFirst().filter(exact::contains) : Optional.empty();
  }

  /** For each statement that uses {@code variable}, the operator with which it gathers, if any. */
  private static Stream<Optional<Operator>> uses(List<Node> nodes, Variable variable) {
    return nodes.stream()
        .flatMap(node ->
            switch (node) {
              case Assign assign when assign.written().variable().equals(variable) ->
                  Stream.of(gathering(assign));
              case Loop loop when loop.counter().equals(variable) -> Stream.of(Optional.empty());
              default ->
                  node.expressions().stream().anyMatch(expr -> Uses.mentions(expr, variable))
                      ? Stream.of(
                          node instanceof If guard ? extremum(guard, variable) : Optional.empty())
                      : uses(node.children(), variable);
            });
  }

  private static Optional<Operator> gathering(Assign assign) {
    Access scalar = assign.written();
    Expr value = Rewrite.plain(assign.value());
    Expr whole =
        assign
            .update()
            .<Expr>map(operator ->
                new Binary(
                    operator,
                    scalar,
                    value,
                    value.type().isInteger() ? scalar.type() : value.type()))
            .orElse(value);
    boolean once = Uses.accesses(whole).filter(scalar::equals).count() == 1;
    return once && whole instanceof Binary binary && leadsTo(binary, family(binary), scalar)
        ? Optional.of(family(binary))
        : Optional.empty();
  }

  private static Operator family(Binary binary) {
    return binary.operator() == Operator.SUBTRACT ? Operator.ADD : binary.operator();
  }

  /** Whether {@code scalar} is one of the operands in a chain of {@code operator}. */
  private static boolean leadsTo(Expr expr, Operator operator, Access scalar) {
    if (!(expr instanceof Binary binary)) {
      return expr.equals(scalar);
    }
    return family(binary) == operator
        && binary.type().sameValuesAs(scalar.type())
        && (leadsTo(binary.left(), operator, scalar)
            || (binary.operator() != Operator.SUBTRACT
                && leadsTo(binary.right(), operator, scalar)));
  }

  // if (x > best) best = x
  private static Optional<Operator> extremum(If guard, Variable variable) {
    if (!(guard.whenFalse().isEmpty()
        && guard.whenTrue().size() == 1
        && guard.whenTrue().getFirst() instanceof Assign assign
        && assign.update().isEmpty()
        && assign.written().variable().equals(variable)
        && assign.value().type().sameValuesAs(variable.type())
        && !Uses.mentions(assign.value(), variable)
        && Rewrite.plain(guard.condition()) instanceof Binary test)) {
      return Optional.empty();
    }
    List<Expr> newThenOld = List.of(Rewrite.plain(assign.value()), Access.of(variable));
    boolean newFirst = test.operands().equals(newThenOld);
    if (!newFirst && !test.operands().equals(newThenOld.reversed())) {
      return Optional.empty();
    }
    return switch (test.operator()) {
      case GREATER, GREATER_EQUAL -> Optional.of(newFirst ? Operator.MAX : Operator.MIN);
      case LESS, LESS_EQUAL -> Optional.of(newFirst ? Operator.MIN : Operator.MAX);
      default -> Optional.empty();
    };
  }
}
