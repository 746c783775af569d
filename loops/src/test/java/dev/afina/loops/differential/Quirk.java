package dev.afina.loops.differential;

/** What real loops have, and those of the basic generator lack. {@link Quirks} adds them. */
enum Quirk {
  /** A second statement on the element that the body stores to. */
  SECOND_STATEMENT(4),
  /** A quotient that the loop does not change, and that traps if it is taken out carelessly. */
  INVARIANT_VALUE(4),
  /** A condition that the loop does not change, or only seems not to. */
  INVARIANT_GUARD(4),
  CALL(2),
  PRINT(2),
  /** {@code break} or {@code exit}. */
  LEAVE(2),
  REMARK(25),
  CONSTANT_BOUNDS(4),
  VARIABLE_STEP(5),
  /** A limit that the body lowers, which C reads again and Fortran does not. */
  MOVING_LIMIT(2),
  /** Bounds below zero, or just below the greatest {@code int}. */
  FAR_BOUNDS(8),
  /** An index that the inner loops read, and that is stepped after them. */
  RUNNING_INDEX(0),
  /** A similar loop after this one. */
  TWIN(3);

  private final int usualChance;

  Quirk(int usualChance) {
    this.usualChance = usualChance;
  }

  /** In percent, for each loop. */
  int usualChance() {
    return usualChance;
  }

  /** Whether iterations that were independent may no longer be. */
  boolean ordersIterations() {
    return this == CALL
        || this == PRINT
        || this == LEAVE
        || this == MOVING_LIMIT
        || this == RUNNING_INDEX;
  }
}
