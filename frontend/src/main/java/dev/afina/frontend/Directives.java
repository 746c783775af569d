package dev.afina.frontend;

import dev.afina.ir.Execution;
import dev.afina.ir.Node;
import dev.afina.transform.Uses;
import java.util.List;

/** Which directives the user's build understands. */
public enum Directives {
  OPEN_MP,
  /** No threads, and {@code ivdep} in place of {@code simd}. */
  COMPILER_HINTS;

  public boolean startsThreads(Node.Loop loop) {
    return this == OPEN_MP && loop.execution().threads() != Execution.Threads.NONE;
  }

  /** Whether the threads of {@code loop} need their caller's floating-point environment. */
  public boolean carriesEnvironment(Node.Loop loop) {
    return startsThreads(loop) && FloatingPointEnvironment.mattersTo(loop);
  }

  /** Whether that holds for any loop in {@code nodes}. */
  public boolean carriesEnvironment(List<Node> nodes) {
    return Uses.loops(nodes).anyMatch(this::carriesEnvironment);
  }
}
