package dev.afina.frontend.c.draft;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The variables that nodes read and write. Each set is in source order, which the output follows.
 */
public final class Touches {
  private Touches() {}

  /** The variables that are assigned or declared, without those that opaque statements write. */
  public static Set<Variable> assigned(List<Node> nodes) {
    return inOrder(
        walk(nodes)
            .flatMap(node ->
                switch (node) {
                  case Node.Assign assign -> Stream.of(assign.written().variable());
                  case Node.Declare declare -> Stream.of(declare.variable());
                  case Node.Loop loop -> Stream.of(loop.counter());
                  default -> Stream.empty();
                }));
  }

  public static Set<Variable> stores(List<Node> nodes) {
    Stream<Variable> unseen = opaques(nodes).flatMap(opaque -> opaque.effects().writes().stream());
    return inOrder(Stream.concat(assigned(nodes).stream(), unseen));
  }

  public static Stream<Node.Opaque> opaques(List<Node> nodes) {
    return walk(nodes).filter(Node.Opaque.class::isInstance).map(Node.Opaque.class::cast);
  }

  public static Set<Variable> reads(Expr expression) {
    return inOrder(expression.walk().flatMap(Touches::variableOf));
  }

  public static Set<Variable> mentions(List<Node> nodes) {
    Stream<Variable> accessed =
        walk(nodes)
            .flatMap(node -> node.expressions().stream())
            .flatMap(Expr::walk)
            .flatMap(Touches::variableOf);
    return inOrder(Stream.concat(assigned(nodes).stream(), accessed));
  }

  private static Stream<Node> walk(List<Node> nodes) {
    return nodes.stream().flatMap(Node::walk);
  }

  private static Stream<Variable> variableOf(Expr expression) {
    return expression instanceof Expr.Access access ? Stream.of(access.variable()) : Stream.empty();
  }

  private static Set<Variable> inOrder(Stream<Variable> variables) {
    return variables.collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
