package dev.afina.frontend;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;

/**
 * The rounding mode, the handling of subnormals and the exception flags. Each thread has its own.
 */
public final class FloatingPointEnvironment {
  private FloatingPointEnvironment() {}

  /** Whether {@code loop} may compute with reals, itself or in a call. */
  public static boolean mattersTo(Node.Loop loop) {
    return loop.walk()
        .flatMap(node -> node.expressions().stream())
        .flatMap(Expr::walk)
        .anyMatch(part -> part.type().rounds() || part instanceof Expr.Call);
  }
}
