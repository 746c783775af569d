package dev.afina.jit.search;

/** One matter of a JVM's setup. A candidate makes at most one choice on each. */
public enum Axis {
  ARCHIVE,
  COLLECTOR,
  HEAP,
  PAGES,
  HEADERS,
  /** How single methods are compiled: by plans, or as the archive has recorded. */
  COMPILERS,
  HUGE_METHODS,
  C1_THRESHOLDS,
  C2_THRESHOLDS,
  C2_INLINING
}
