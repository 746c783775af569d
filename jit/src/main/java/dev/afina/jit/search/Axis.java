package dev.afina.jit.search;

/** One matter of a JVM's setup. A candidate makes at most one choice on each. */
public enum Axis {
  ARCHIVE,
  COLLECTOR,
  HEAP,
  PAGES,
  HEADERS,
  /** Which compilers take which methods: one rule for all, or a plan for each. */
  COMPILERS,
  HUGE_METHODS,
  C1_THRESHOLDS,
  C2_THRESHOLDS,
  C2_INLINING,
  C2_LOOPS;

  boolean needsC2() {
    return this == C2_THRESHOLDS || this == C2_INLINING || this == C2_LOOPS;
  }
}
