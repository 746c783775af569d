package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;

/** Lists the accesses of a statement in the order of execution, each with its conditions. */
final class AccessCollector {
  private final AffineConverter converter;
  private final List<Occurrence> found = new ArrayList<>();

  private AccessCollector(AffineConverter converter) {
    this.converter = converter;
  }

  static List<Occurrence> of(List<Node> nodes, IterationSpace space, AffineConverter converter) {
    AccessCollector occurrences = new AccessCollector(converter);
    nodes.forEach(node -> occurrences.node(node, space, 0));
    return occurrences.found;
  }

  static List<Occurrence> of(
      Expr expr, IterationSpace space, Origin origin, AffineConverter converter) {
    AccessCollector occurrences = new AccessCollector(converter);
    occurrences.read(expr, space, 0, origin);
    return occurrences.found;
  }

  private void node(Node node, IterationSpace space, int conditions) {
    Origin origin = node.origin();
    switch (node) {
      case Assign assign -> {
        Access target = assign.written();
        read(assign.value(), space, conditions, origin);
        (assign.update().isPresent() ? List.<Expr>of(target) : target.subscripts())
            .forEach(expr -> read(expr, space, conditions, origin));
        found.add(new Occurrence(target, true, conditions, space, origin));
      }
      case If guard -> {
        read(guard.condition(), space, conditions, origin);
        IterationSpace then = branch(guard.condition(), true, space, origin);
        guard.whenTrue().forEach(child -> node(child, then, conditions + 1));
        IterationSpace otherwise = branch(guard.condition(), false, space, origin);
        guard.whenFalse().forEach(child -> node(child, otherwise, conditions + 1));
      }
      default -> {
        node.expressions().forEach(expr -> read(expr, space, conditions, origin));
        node.children().forEach(child -> node(child, space.where(Operation.TRUE), conditions + 1));
      }
    }
  }

  private void read(Expr expr, IterationSpace space, int conditions, Origin origin) {
    switch (expr) {
      case Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Type _) -> {
        read(condition, space, conditions, origin);
        read(whenTrue, branch(condition, true, space, origin), conditions + 1, origin);
        read(whenFalse, branch(condition, false, space, origin), conditions + 1, origin);
      }
      case Binary(Operator operator, Expr left, Expr right, Type _)
          when operator == Operator.AND || operator == Operator.OR -> {
        read(left, space, conditions, origin);
        read(right, branch(left, operator == Operator.AND, space, origin), conditions + 1, origin);
      }
      default -> expr.operands().forEach(operand -> read(operand, space, conditions, origin));
    }
    if (expr instanceof Access access) {
      found.add(new Occurrence(access, false, conditions, space, origin));
    }
  }

  private IterationSpace branch(
      Expr condition, boolean outcome, IterationSpace space, Origin origin) {
    return space.where(implied(condition, outcome, space, origin, converter));
  }

  /** The affine part of what is known once {@code condition} has given {@code outcome}. */
  static Term implied(
      Expr condition,
      boolean outcome,
      IterationSpace space,
      Origin origin,
      AffineConverter converter) {
    return switch (condition.bare()) {
      case Unary unary when unary.operator() == Prefix.NOT ->
          implied(unary.operand(), !outcome, space, origin, converter);
      case Binary binary when binary.operator() == (outcome ? Operator.AND : Operator.OR) -> {
        Term left = implied(binary.left(), outcome, space, origin, converter);
        yield left.and(implied(binary.right(), outcome, space.where(left), origin, converter));
      }
      default ->
          converter
              .condition(condition, space, origin)
              .map(term -> outcome ? term : term.negate())
              .orElse(Operation.TRUE);
    };
  }
}
