package dev.afina.bytecode.lift;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the variables that a piece of code reads, assigns or declares. */
public final class VariableUses {
  private VariableUses() {}

  private static Stream<Node> nodes(List<Node> body) {
    return body.stream().flatMap(Node::walk);
  }

  public static Stream<Variable> in(Expr expr) {
    return expr.walk()
        .filter(Expr.Access.class::isInstance)
        .map(part -> ((Expr.Access) part).variable());
  }

  /** In the order of the code, so that equal code gives equal bytes. */
  public static List<Variable> all(List<Node> body) {
    return Stream.concat(
            declared(body),
            nodes(body).flatMap(node -> node.expressions().stream()).flatMap(VariableUses::in))
        .distinct()
        .toList();
  }

  public static List<Variable> free(List<Node> body) {
    Set<Variable> declared = declared(body).collect(Collectors.toSet());
    return all(body).stream().filter(variable -> !declared.contains(variable)).toList();
  }

  public static Set<Variable> assigned(List<Node> body) {
    return nodes(body)
        .filter(Node.Assign.class::isInstance)
        .map(node -> ((Node.Assign) node).written().variable())
        .collect(Collectors.toSet());
  }

  /** Whether it assigns no scalar from outside, and so can be outlined into a method. */
  public static boolean isSelfContained(Node node) {
    Set<Variable> assigned = assigned(List.of(node));
    return free(List.of(node)).stream()
        .noneMatch(variable -> variable.rank() == 0 && assigned.contains(variable));
  }

  private static Stream<Variable> declared(List<Node> body) {
    return nodes(body)
        .flatMap(node -> {
          if (node instanceof Node.Loop loop) {
            return Stream.of(loop.counter());
          }
          return node instanceof Node.Declare declare
              ? Stream.of(declare.variable())
              : Stream.empty();
        });
  }
}
