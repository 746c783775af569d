package dev.afina.loops.differential;

import dev.afina.frontend.FrontEnd;
import dev.afina.frontend.c.CFrontEnd;
import dev.afina.frontend.fortran.FortranFrontEnd;

/** A language, and for Fortran a source form. */
enum Dialect {
  C("c"),
  FREE_FORM("f90"),
  FIXED_FORM("f");

  private static final String C_PRELUDE =
      """
      #include <math.h>
      #include <stddef.h>
      int printf(const char *format, ...);
      void note(long value), halve_d_(double *), halve_f_(float *), halve_i_(int *);
      int draw_(void);
      #define MIN(x, y) ((x) < (y) ? (x) : (y))
      #define MAX(x, y) ((x) > (y) ? (x) : (y))
      void original_ran_(void);
      void *rows_of(int array, void *memory, size_t row_bytes, int shared);
      """;

  private final String suffix;

  Dialect(String suffix) {
    this.suffix = suffix;
  }

  /** Half of the seeds are C, and a quarter of the rest fixed form. */
  static Dialect of(long seed) {
    if (seed % 2 == 0) {
      return C;
    }
    return seed % 8 == 7 ? FIXED_FORM : FREE_FORM;
  }

  String suffix() {
    return suffix;
  }

  String compiler() {
    return this == C ? "gcc" : "gfortran";
  }

  FrontEnd frontEnd() {
    return this == C ? new CFrontEnd() : new FortranFrontEnd();
  }

  /** What a file has before its kernels. */
  String prelude() {
    return this == C ? C_PRELUDE : "";
  }

  Listing print(Kernel kernel) {
    return this == C ? new CPrinter(kernel).print() : new FortranPrinter(kernel).print();
  }

  /** A line that tells the driver that it was reached. */
  String originalRan() {
    return this == C ? "original_ran_();" : "      call original_ran";
  }
}
