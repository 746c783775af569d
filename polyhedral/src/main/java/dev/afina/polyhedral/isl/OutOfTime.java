package dev.afina.polyhedral.isl;

/** isl was stopped at its time limit, or gave up. */
public final class OutOfTime extends RuntimeException {
  OutOfTime() {
    super(null, null, false, false);
  }
}
