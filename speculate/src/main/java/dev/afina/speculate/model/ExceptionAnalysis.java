package dev.afina.speculate.model;

import dev.afina.bytecode.lift.Operators;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Uses;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the expressions that may throw in Java. */
final class ExceptionAnalysis {
  private ExceptionAnalysis() {}

  static boolean mayThrow(Expr expr) {
    return mayDivideByZero(expr) || requires(expr) || elements(expr).findAny().isPresent();
  }

  static boolean mayDivideByZero(Expr expr) {
    return expr.walk()
        .anyMatch(part ->
            part instanceof Expr.Binary(Operator operator, Expr _, Expr divisor, Type type)
                && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)
                && type.isInteger()
                && !isNonZero(divisor));
  }

  private static boolean isNonZero(Expr value) {
    return (value instanceof Expr.IntegerLiteral literal && literal.value() != 0)
        || (value instanceof Expr.Binary greater
            && greater.is(Operator.MAX)
            && greater.right() instanceof Expr.IntegerLiteral least
            && least.value() > 0);
  }

  static boolean requires(Expr expr) {
    return expr.walk()
        .anyMatch(
            part -> part instanceof Expr.Call call && call.function().equals(Operators.REQUIRE));
  }

  /** The condition that {@code node} requires, if it is a side exit or a premise. */
  static Optional<Expr> requirementOf(Node node) {
    return node instanceof Node.Observe(Expr.Call call) && call.function().equals(Operators.REQUIRE)
        ? Optional.of(call.arguments().getFirst())
        : Optional.empty();
  }

  static boolean mayDivideByZero(Node node) {
    if (node instanceof Node.Assign assign && assign.update().isPresent()) {
      return mayDivideByZero(
          new Expr.Binary(
              assign.update().get(), assign.target(), assign.value(), assign.value().type()));
    }
    return node.expressions().stream().anyMatch(ExceptionAnalysis::mayDivideByZero);
  }

  static Stream<Expr.Access> elements(Expr expr) {
    return Uses.accesses(expr).filter(access -> !access.subscripts().isEmpty());
  }
}
