package dev.afina.frontend.c.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;

/**
 * Recognizes inlined getters and setters. Each is an {@link Expr.Macro} whose meaning is an element
 * in parentheses. A setter's spelling ends before the value: {@code set(m, i, j}.
 */
final class Accessors {
  private Accessors() {}

  static boolean isCall(Expr expression) {
    return expression instanceof Expr.Macro(Expr.Parenthesized(Expr.Access _), _, _);
  }

  static boolean isSetter(Expr expression) {
    if (!(expression instanceof Expr.Macro macro) || !isCall(macro)) {
      return false;
    }
    String text = String.join("", macro.spelling());
    return text.replace("(", "").length() < text.replace(")", "").length();
  }

  /** {@code assign}, with its target inlined unless a setter can do the whole assignment. */
  static Node.Assign storable(Node.Assign assign) {
    return isCall(assign.target()) && !(isSetter(assign.target()) && assign.update().isEmpty())
        ? new Node.Assign(assign.written(), assign.update(), assign.value(), assign.origin())
        : assign;
  }
}
