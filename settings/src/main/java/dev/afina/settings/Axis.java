package dev.afina.settings;

/** A question to which a combination gives at most one answer. Settings apply in this order. */
enum Axis {
  C_COMPILER,
  FORTRAN_COMPILER,
  LEVEL,
  TARGET,
  VECTOR_WIDTH,
  STACK_ARRAYS,
  LTO,
  PGO,
  STATIC_HUGE_PAGES,
  MALLOC,
  HUGE_PAGES,
  PLACEMENT;

  boolean isCompiler() {
    return compareTo(FORTRAN_COMPILER) <= 0;
  }

  boolean changesObjects() {
    return compareTo(PGO) <= 0;
  }

  boolean needsBuild() {
    return compareTo(STATIC_HUGE_PAGES) <= 0;
  }
}
