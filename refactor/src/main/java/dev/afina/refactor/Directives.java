package dev.afina.refactor;

import dev.afina.ir.Execution.Threads;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;

/** What the author's directives ask of a refactoring. */
final class Directives {
  private Directives() {}

  static void requireNone(Loop loop) {
    if (loop.execution().threads() == Threads.DIRECTIVE) {
      throw MissedReason.HAS_DIRECTIVE.at(loop.origin(), loop.counter().name());
    }
  }

  /**
   * Requires that no loop with a directive sets one of {@code renamed} that the code around it uses
   * too: its clauses would not name the copies.
   */
  static void requireClausesHold(Loop root, Set<Variable> renamed) {
    for (Loop inner : Uses.loops(root.body()).toList()) {
      List<Node> around = Rewrite.without(inner, root.body());
      if (Uses.assignments(inner.body())
          .map(assign -> assign.written().variable())
          .anyMatch(scalar -> renamed.contains(scalar) && Uses.mentions(around, scalar))) {
        requireNone(inner);
      }
    }
  }

  /** Whether the compiler is told that the iterations are independent, so they must stay so. */
  static boolean claimIndependence(Loop loop) {
    return loop.execution().vector() || loop.execution().threads() != Threads.NONE;
  }
}
