package dev.afina.frontend;

import dev.afina.ir.Execution;
import dev.afina.ir.Node;

/** Which directives the user's build understands. */
public enum Directives {
  OPEN_MP,
  /** No threads, and {@code ivdep} in place of {@code simd}. */
  COMPILER_HINTS;

  public boolean startsThreads(Node.Loop loop) {
    return this == OPEN_MP && loop.execution().threads() != Execution.Threads.NONE;
  }
}
