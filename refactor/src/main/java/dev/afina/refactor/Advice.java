package dev.afina.refactor;

import dev.afina.ir.Node.Loop;
import dev.afina.ir.Reason;

/** What makes a loop slow, and a refactoring that is proved to be legal there and mends it. */
public record Advice(Reason reason, Refactoring remedy) {
  /** Whether the loops around {@code innermost} may get advice on its account. A quick test. */
  public static boolean mayConcern(Loop innermost) {
    return Strides.jumps(innermost);
  }
}
