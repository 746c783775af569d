package dev.afina.frontend.fortran.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A form of a node that ignores the order of integer sums, and the names of its own counters and
 * temporaries.
 */
final class Fingerprint {
  private final List<Variable> own = new ArrayList<>();

  private Fingerprint() {}

  static List<Object> of(Node node) {
    Fingerprint print = new Fingerprint();
    return node.walk().<Object>map(print::single).toList();
  }

  private List<Object> single(Node node) {
    Object details =
        switch (node) {
          case Node.Loop loop -> {
            own.add(loop.counter());
            yield List.of(loop.bound(), loop.execution());
          }
          case Node.Declare declare -> own.add(declare.variable());
          case Node.Assign assign -> assign.update();
          default -> node.origin();
        };
    return List.of(
        node.getClass(),
        details,
        node.children().size(),
        node.expressions().stream().map(this::form).toList());
  }

  private Object form(Expr expression) {
    if (!expression.type().isInteger()) {
      return atom(expression);
    }
    Map<Object, Long> terms = new HashMap<>();
    add(expression.bare(), 1, terms);
    terms.values().removeIf(factor -> factor == 0);
    return terms;
  }

  private void add(Expr term, long factor, Map<Object, Long> terms) {
    switch (term) {
      case Expr.IntegerLiteral(long value, _) -> terms.merge(1, factor * value, Long::sum);
      case Expr.Binary(Operator operator, Expr left, Expr right, _)
          when operator == Operator.ADD || operator == Operator.SUBTRACT -> {
        add(left.bare(), factor, terms);
        add(right.bare(), operator == Operator.ADD ? factor : -factor, terms);
      }
      case Expr.Binary(Operator operator, Expr.IntegerLiteral(long value, _), Expr right, _)
          when operator == Operator.MULTIPLY ->
          add(right.bare(), factor * value, terms);
      default -> terms.merge(atom(term), factor, Long::sum);
    }
  }

  /** The operation, with a blank in place of each operand, and then the operands. */
  private Object atom(Expr expression) {
    if (expression instanceof Expr.Access(Variable variable, _) && own.contains(variable)) {
      return List.of(own.lastIndexOf(variable));
    }
    return List.of(
        expression.map(_ -> new Expr.BooleanLiteral(false)),
        expression.operands().stream().map(this::form).toList());
  }
}
