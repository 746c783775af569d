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
  private final AffineConverter reader;
  private final List<Occurrence> found = new ArrayList<>();

  private AccessCollector(AffineConverter reader) {
    this.reader = reader;
  }

  static List<Occurrence> of(List<Node> nodes, IterationSpace place, AffineConverter reader) {
    AccessCollector occurrences = new AccessCollector(reader);
    nodes.forEach(node -> occurrences.node(node, place, 0));
    return occurrences.found;
  }

  static List<Occurrence> of(
      Expr expr, IterationSpace place, Origin origin, AffineConverter reader) {
    AccessCollector occurrences = new AccessCollector(reader);
    occurrences.read(expr, place, 0, origin);
    return occurrences.found;
  }

  private void node(Node node, IterationSpace place, int conditions) {
    Origin origin = node.origin();
    switch (node) {
      case Assign assign -> {
        Access target = assign.written();
        read(assign.value(), place, conditions, origin);
        (assign.update().isPresent() ? List.<Expr>of(target) : target.subscripts())
            .forEach(expr -> read(expr, place, conditions, origin));
        found.add(new Occurrence(target, true, conditions, place, origin));
      }
      case If guard -> {
        read(guard.condition(), place, conditions, origin);
        IterationSpace then = branch(guard.condition(), true, place, origin);
        guard.whenTrue().forEach(child -> node(child, then, conditions + 1));
        IterationSpace otherwise = branch(guard.condition(), false, place, origin);
        guard.whenFalse().forEach(child -> node(child, otherwise, conditions + 1));
      }
      default -> {
        node.expressions().forEach(expr -> read(expr, place, conditions, origin));
        node.children().forEach(child -> node(child, place.where(Operation.TRUE), conditions + 1));
      }
    }
  }

  private void read(Expr expr, IterationSpace place, int conditions, Origin origin) {
    switch (expr) {
      case Conditional(Expr condition, Expr whenTrue, Expr whenFalse, Type _) -> {
        read(condition, place, conditions, origin);
        read(whenTrue, branch(condition, true, place, origin), conditions + 1, origin);
        read(whenFalse, branch(condition, false, place, origin), conditions + 1, origin);
      }
      case Binary(Operator operator, Expr left, Expr right, Type _)
          when operator == Operator.AND || operator == Operator.OR -> {
        read(left, place, conditions, origin);
        read(right, branch(left, operator == Operator.AND, place, origin), conditions + 1, origin);
      }
      default -> expr.operands().forEach(operand -> read(operand, place, conditions, origin));
    }
    if (expr instanceof Access access) {
      found.add(new Occurrence(access, false, conditions, place, origin));
    }
  }

  private IterationSpace branch(
      Expr condition, boolean outcome, IterationSpace place, Origin origin) {
    return place.where(implied(condition, outcome, place, origin, reader));
  }

  /** The affine part of what is known once {@code condition} has given {@code outcome}. */
  static Term implied(
      Expr condition,
      boolean outcome,
      IterationSpace place,
      Origin origin,
      AffineConverter reader) {
    return switch (condition.bare()) {
      case Unary unary when unary.operator() == Prefix.NOT ->
          implied(unary.operand(), !outcome, place, origin, reader);
      case Binary binary when binary.operator() == (outcome ? Operator.AND : Operator.OR) -> {
        Term left = implied(binary.left(), outcome, place, origin, reader);
        yield left.and(implied(binary.right(), outcome, place.where(left), origin, reader));
      }
      default ->
          reader
              .condition(condition, place, origin)
              .map(term -> outcome ? term : term.negate())
              .orElse(Operation.TRUE);
    };
  }
}
