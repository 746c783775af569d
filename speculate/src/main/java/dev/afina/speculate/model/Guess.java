package dev.afina.speculate.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.transform.Build;
import java.util.List;

/**
 * The guess that a loaded value is an affine function of the loop counters.
 *
 * @param loops the loops on whose counters it depends, outermost first
 */
public record Guess(Expr.Access load, List<Node.Loop> loops, AffineFunction line) {

  /**
   * Runs {@code otherwise} in each iteration of a chunk in which the load is not as {@code
   * predicted}.
   */
  Node check(Expr predicted, Node otherwise) {
    Node check =
        Build.when(Exprs.test(Operator.NOT_EQUAL, load, predicted), List.of(otherwise)).getFirst();
    for (Node.Loop loop : loops.reversed()) {
      check = loop.withBody(List.of(check));
    }
    return check;
  }

  @Override
  public String toString() {
    return load.variable().name() + " " + line.slopes() + line.offset();
  }
}
