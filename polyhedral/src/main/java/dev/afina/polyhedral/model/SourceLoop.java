package dev.afina.polyhedral.model;

import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;

/**
 * A loop of the original, as one dimension of the model.
 *
 * @param dimension the counter itself if the step is 1 or -1, else the number of the iteration
 * @param value the counter, in terms of this dimension and outer ones
 * @param descending whether the dimension counts down
 * @param rectangular whether its bounds are free of outer counters
 */
public record SourceLoop(
    String dimension,
    Variable counter,
    Term value,
    boolean descending,
    boolean rectangular,
    Numbering numbering,
    Origin origin) {

  /** How {@link #value} relates to the values that the author's counter takes. */
  enum Numbering {
    SAME,
    /** See {@link LoopNormalization}. */
    FROM_ZERO,
    /** The first value is not known, so an example's value may be one that is never taken. */
    UNKNOWN
  }

  /** An iteration in the user's terms. */
  String iteration(long number) {
    return switch (numbering) {
      case SAME -> counter.name() + "=" + number;
      case FROM_ZERO -> counter.name() + " is at offset " + number;
      case UNKNOWN -> counter.name() + " has some value";
    };
  }

  /** Whether an instance and a primed one are in the same iteration of this loop. */
  Term sameIteration() {
    return Affine.of(dimension).equalTo(Affine.of(IterationSpace.primed(dimension)));
  }

  /** Another loop with the same iterations. */
  SourceLoop duplicate() {
    return new SourceLoop(
        dimension, counter, value, descending, rectangular, numbering, Origin.GENERATED);
  }

  /** The dimension, negated if it counts down, so that it increases with time. */
  Term time() {
    return Affine.of(dimension).times(descending ? -1 : 1);
  }
}
