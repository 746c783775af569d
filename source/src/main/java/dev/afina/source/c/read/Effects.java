package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Node;
import dev.afina.nest.Operator;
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

  /** The variables that are touched whenever the loops around them run. */
  static Set<Variable> unguardedMentions(Node node) {
    Stream<Variable> own = node.expressions().stream().flatMap(Effects::alwaysRead);
    List<Node> body = node instanceof Node.Loop loop ? loop.body() : List.of();
    Stream<Variable> inner =
        body.stream()
            .takeWhile(child ->
                child instanceof Node.Loop
                    || child.walk().noneMatch(Node.Continue.class::isInstance))
            .flatMap(child -> unguardedMentions(child).stream());
    return inOrder(Stream.concat(own, inner));
  }

  private static Stream<Variable> alwaysRead(Expr expression) {
    boolean skipsOperands =
        expression instanceof Expr.Conditional
            || (expression instanceof Expr.Binary binary
                && (binary.operator() == Operator.AND || binary.operator() == Operator.OR));
    List<Expr> operands =
        skipsOperands ? expression.operands().subList(0, 1) : expression.operands();
    return Stream.concat(variableOf(expression), operands.stream().flatMap(Effects::alwaysRead));
  }

  private static Stream<Variable> variableOf(Expr expression) {
    return expression instanceof Expr.Access access ? Stream.of(access.variable()) : Stream.empty();
  }

  private static Set<Variable> inOrder(Stream<Variable> variables) {
    return variables.collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
