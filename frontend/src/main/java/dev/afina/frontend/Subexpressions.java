package dev.afina.frontend;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import java.util.List;
import java.util.stream.Stream;

/** Walks and counts the expressions in IR. */
public final class Subexpressions {
  private Subexpressions() {}

  /** Every expression in {@code nodes}, at any depth, parents first. */
  public static Stream<Expr> of(List<Node> nodes) {
    return nodes.stream()
        .flatMap(Node::walk)
        .flatMap(node -> node.expressions().stream())
        .flatMap(Expr::walk);
  }

  /** Whether the tree has more than {@code limit} nodes. Counting stops at the limit. */
  public static boolean exceed(Expr expression, int limit) {
    return remaining(expression, limit) < 0;
  }

  private static int remaining(Expr expression, int budget) {
    int left = budget - 1;
    for (Expr operand : expression.operands()) {
      left = left < 0 ? left : remaining(operand, left);
    }
    return left;
  }
}
