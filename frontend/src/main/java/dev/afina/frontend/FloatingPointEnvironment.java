package dev.afina.frontend;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import java.util.List;

/** The rounding mode, subnormal handling and exception flags. Each thread has its own. */
public final class FloatingPointEnvironment {
  private FloatingPointEnvironment() {}

  /** Whether {@code loop} may compute with reals, itself or in a call. */
  public static boolean mattersTo(Node.Loop loop) {
    return Subexpressions.of(List.of(loop))
        .anyMatch(part -> part.type().rounds() || part instanceof Expr.Call);
  }
}
