package dev.afina.refactor;

import dev.afina.ir.Node.Loop;
import dev.afina.ir.Reason;

/** What makes a loop slow, and a refactoring that is proved to be legal there and mends it. */
public record Advice(Reason reason, NestRefactoring remedy) {
  /** A quick test of whether {@code innermost} could lead to advice for a loop around it. */
  public static boolean mayConcern(Loop innermost) {
    return Strides.jumps(innermost);
  }
}
