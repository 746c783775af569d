package dev.afina.schedule.refactor;

import dev.afina.nest.Execution.Threads;
import dev.afina.nest.Node.Loop;

/** What the author's directives ask of a refactoring. */
final class Directives {
  private Directives() {}

  static void requireNone(Loop loop) {
    if (loop.execution().threads() == Threads.DIRECTIVE) {
      throw Obstacle.HAS_DIRECTIVE.at(loop.origin(), loop.counter().name());
    }
  }

  /** Whether the compiler is told that the iterations are independent, so they must stay so. */
  static boolean claimIndependence(Loop loop) {
    return loop.execution().vector() || loop.execution().threads() != Threads.NONE;
  }
}
