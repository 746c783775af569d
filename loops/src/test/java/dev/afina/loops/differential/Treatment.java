package dev.afina.loops.differential;

import java.io.IOException;

/** A way in which Afina changes code, and the kernels that it is tried on. */
interface Treatment {
  Kernel kernel(long seed);

  /** Changes the kernel in {@code excerpt}, in a way that follows from its seed alone. */
  Specimen apply(Kernel kernel, Excerpt excerpt) throws IOException;
}
