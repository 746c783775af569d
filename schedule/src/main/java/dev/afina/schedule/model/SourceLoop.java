package dev.afina.schedule.model;

import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import dev.afina.schedule.term.Affine;
import dev.afina.schedule.term.Term;

/**
 * A loop of the original, as one dimension of the model.
 *
 * @param dimension the counter itself if the step is 1 or -1, else the number of the iteration
 * @param value the counter, in terms of this dimension and outer ones
 * @param descending whether the dimension counts down
 * @param rectangular whether its bounds are free of outer counters
 * @param renumbered whether the counter has other values than the author's; see {@link Renumbering}
 */
public record SourceLoop(
    String dimension,
    Variable counter,
    Term value,
    boolean descending,
    boolean rectangular,
    boolean renumbered,
    Origin origin) {

  SourceLoop(
      String dimension,
      Variable counter,
      Term value,
      boolean descending,
      boolean rectangular,
      Origin origin) {
    this(dimension, counter, value, descending, rectangular, false, origin);
  }

  /** An iteration in the user's terms. */
  String iteration(long number) {
    return counter.name() + (renumbered ? " is at offset " : "=") + number;
  }

  /** Grows as the loop goes on. */
  Term time() {
    return Affine.of(dimension).times(descending ? -1 : 1);
  }
}
