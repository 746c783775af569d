package dev.afina.polyhedral.model;

import dev.afina.polyhedral.isl.IntegerSet;

/** What a guard has to establish, in an order in which each can safely be evaluated. */
public sealed interface Precondition permits Parameter, Precondition.Condition {
  /**
   * The values of the parameters for which a loop's body runs, or its bounds do not wrap around.
   */
  record Condition(IntegerSet parameters) implements Precondition {}
}
