package dev.afina.polyhedral.model;

import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.Optional;

/**
 * The iterations of a loop with affine bounds and a constant step.
 *
 * @param last the value past which the counter does not go
 */
record LoopBounds(Term first, Term last, long step) {

  static Optional<LoopBounds> read(Loop loop, IterationSpace space, AffineConverter converter) {
    return converter.attempt(space, loop.origin(), conversion -> read(loop, conversion));
  }

  private static Optional<LoopBounds> read(Loop loop, AffineConverter.Conversion conversion) {
    Type type = loop.counter().type();
    long step = conversion.constant(loop.step(), true).orElse(0L);
    Optional<Term> first = conversion.value(loop.first(), type);
    Optional<Term> limit = conversion.value(loop.limit(), type);
    boolean ends =
        switch (loop.bound()) {
          case BELOW, UP_TO -> step > 0;
          case ABOVE, DOWN_TO -> step < 0;
          case BY_STEP -> step != 0;
        };
    if (!ends || first.isEmpty() || limit.isEmpty()) {
      return Optional.empty();
    }
    boolean strict = loop.bound() == Bound.BELOW || loop.bound() == Bound.ABOVE;
    Term last = limit.get().plus(strict ? -Long.signum(step) : 0);
    if (type.isUnsigned() || loop.limit().type().isUnsigned()) {
      // The comparison is unsigned, so a negative counter would pass for a huge one.
      conversion.requireUnwrapped(step > 0 ? first.get() : last.plus(step));
      conversion.requireUnwrapped(first.get());
    }
    return Optional.of(new LoopBounds(first.get(), last, step));
  }

  boolean hasUnitStep() {
    return Math.abs(step) == 1;
  }

  /** The counter, where {@code dimension} is as in {@link SourceLoop}. */
  Term counter(Term dimension) {
    return hasUnitStep() ? dimension : first.plus(dimension.times(step));
  }

  Term contains(Term dimension) {
    Term started = hasUnitStep() ? inOrder(first, dimension) : dimension.atLeast(Affine.ZERO);
    return started.and(inOrder(counter(dimension), last));
  }

  /** Holds for the one value of {@code dimension} at which the loop stops. */
  Term stopsAt(Term dimension) {
    Term atStart = dimension.equalTo(hasUnitStep() ? first : Affine.ZERO);
    return atStart
        .or(contains(dimension.plus(step == -1 ? 1 : -1)))
        .and(contains(dimension).negate());
  }

  private Term inOrder(Term earlier, Term later) {
    return step > 0 ? earlier.atMost(later) : earlier.atLeast(later);
  }
}
