package dev.afina.polyhedral.model;

import dev.afina.polyhedral.isl.IntegerSet;

/** One thing that a guard must test. They are listed in an order that is safe to evaluate. */
public sealed interface Precondition permits Parameter, Precondition.Condition {
  /**
   * The values of the parameters for which a loop's body runs, or its bounds do not wrap around.
   */
  record Condition(IntegerSet parameters) implements Precondition {}
}
