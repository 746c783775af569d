package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Node;
import dev.afina.nest.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which variables some translated code touches. Each set is in the order of the source. */
final class Effects {
  private Effects() {}

  static Set<Variable> stores(List<Node> nodes) {
    return inOrder(
        nodes.stream()
            .flatMap(Node::walk)
            .flatMap(node ->
                switch (node) {
                  case Node.Assign assign -> Stream.of(assign.written().variable());
                  case Node.Loop loop -> Stream.of(loop.counter());
                  default -> Stream.empty();
                }));
  }

  static Set<Variable> reads(Expr expression) {
    return inOrder(expression.walk().flatMap(Effects::variableOf));
  }

  static Set<Variable> mentions(Node root) {
    Stream<Variable> accessed =
        root.walk()
            .flatMap(node -> node.expressions().stream())
            .flatMap(Expr::walk)
            .flatMap(Effects::variableOf);
    return inOrder(Stream.concat(stores(List.of(root)).stream(), accessed));
  }

  private static Stream<Variable> variableOf(Expr expression) {
    return expression instanceof Expr.Access access ? Stream.of(access.variable()) : Stream.empty();
  }

  private static Set<Variable> inOrder(Stream<Variable> variables) {
    return variables.collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
