package dev.afina.settings;

/** A question to which a combination gives at most one answer. Settings apply in this order. */
enum Axis {
  C_COMPILER,
  FORTRAN_COMPILER,
  LEVEL,
  TARGET,
  VECTOR_WIDTH,
  STACK_ARRAYS,
  MATH_ERRNO,
  /** Whether the author's sources come back, in place of those that have won before. */
  SOURCES,
  LTO,
  PGO,
  STATIC_HUGE_PAGES,
  MALLOC,
  HUGE_PAGES,
  PLACEMENT;

  boolean isCompiler() {
    return compareTo(FORTRAN_COMPILER) <= 0;
  }

  /** Whether it may inline or vectorize in the original what a rewrite has. */
  boolean mayReplaceRewrites() {
    return isCompiler() || this == LTO || this == PGO;
  }

  boolean changesObjects() {
    return compareTo(PGO) <= 0;
  }

  boolean needsBuild() {
    return compareTo(STATIC_HUGE_PAGES) <= 0;
  }
}
