package dev.afina.schedule.model;

import dev.afina.schedule.isl.IntegerSet;

/** What a guard has to establish, in an order in which each can safely be evaluated. */
public sealed interface Premise permits Parameter, Premise.Entered {
  /** The values of the parameters for which some loop's body runs. */
  record Entered(IntegerSet parameters) implements Premise {}
}
