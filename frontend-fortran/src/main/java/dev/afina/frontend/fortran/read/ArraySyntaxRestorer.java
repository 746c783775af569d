package dev.afina.frontend.fortran.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/**
 * Restores the author's array syntax in assignments that were read as loops. That works for a copy
 * that differs only in its outer counters.
 */
final class ArraySyntaxRestorer {
  /** An array statement, with a hole wherever its loops, {@code model}, read an outer counter. */
  record Template(Node model, Node.Opaque statement) {
    /** Rebinds the holes, since the IR gives a concurrent loop's index a new variable. */
    static Template of(Node model, Node.Opaque statement) {
      UnaryOperator<Expr> modelled =
          hole ->
              Uses.accesses(List.of(model))
                  .filter(access ->
                      access
                          .variable()
                          .spelling()
                          .equals(((Expr.Access) hole).variable().spelling()))
                  .<Expr>map(access -> access)
                  .findFirst()
                  .orElse(hole);
      return new Template(
          model, (Node.Opaque) Rewrite.expressions(List.of(statement), modelled).getFirst());
    }
  }

  private final Map<Origin, Template> templates;

  ArraySyntaxRestorer(List<Template> all) {
    templates = all.stream().collect(Collectors.toMap(one -> one.model.origin(), one -> one));
  }

  /** {@code nodes}, with an opaque statement for each changed copy that its template fits. */
  List<Node> restored(List<Node> nodes) {
    return Rewrite.lists(nodes, list -> list.stream().map(this::restored).toList());
  }

  private Node restored(Node copy) {
    Template template = templates.get(copy.origin());
    if (template == null || template.model.equals(copy)) {
      return copy;
    }
    Node.Opaque statement = template.statement;
    Map<Expr, Expr> values = new HashMap<>();
    List<Expr> old = expressions(template.model);
    List<Expr> present = expressions(copy);
    for (int at = 0; at < Math.min(old.size(), present.size()); at++) {
      guess(old.get(at), present.get(at), statement.holes(), values);
    }
    UnaryOperator<Expr> substitute = expression -> substituted(expression, values);
    Node expected = Rewrite.expressions(List.of(template.model), substitute).getFirst();
    return CanonicalForm.of(expected).equals(CanonicalForm.of(copy))
        ? Rewrite.expressions(List.of(statement), substitute).getFirst()
        : copy;
  }

  private static List<Expr> expressions(Node node) {
    return node.walk().flatMap(part -> part.expressions().stream()).toList();
  }

  /** Guesses which expression replaced each of {@code counters}, and adds it to {@code values}. */
  private static void guess(Expr old, Expr present, List<Expr> counters, Map<Expr, Expr> values) {
    Offset before = Offset.of(old);
    Optional<Expr> counter = before.base().filter(counters::contains);
    if (counter.isPresent() && present.type().isInteger()) {
      Offset after = Offset.of(present);
      values.putIfAbsent(
          counter.get(),
          new Offset(after.base(), after.constant() - before.constant()).as(old.type()));
      return;
    }
    List<Expr> operands = old.bare().operands();
    List<Expr> others = present.bare().operands();
    for (int at = 0; at < Math.min(operands.size(), others.size()); at++) {
      guess(operands.get(at), others.get(at), counters, values);
    }
  }

  private static Expr substituted(Expr expression, Map<Expr, Expr> values) {
    Expr value = values.get(expression);
    return value != null ? value : expression.map(part -> substituted(part, values));
  }

  /** A node's form, ignoring the order of integer sums and the names of its own variables. */
  private static final class CanonicalForm {
    private final List<Variable> own = new ArrayList<>();

    private CanonicalForm() {}

    static List<Object> of(Node node) {
      CanonicalForm print = new CanonicalForm();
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
}
