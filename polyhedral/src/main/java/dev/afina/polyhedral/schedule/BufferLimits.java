package dev.afina.polyhedral.schedule;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Storage;
import dev.afina.transform.Temporary;

/** How large the buffers of expanded temporaries may be, so that they stay in a core's cache. */
public final class BufferLimits {
  private static final long SCALAR_BYTES = 256 << 10;

  /** For all work arrays together. */
  private static final long WORK_BYTES = 1 << 20;

  /** What a work array is taken to need along a dimension whose length is not known. */
  private static final long LONG_ROW = 2048;

  private BufferLimits() {}

  /** How many elements the buffer of {@code temporary} may have. */
  public static long capacity(Temporary temporary, Model model) {
    Variable variable = temporary.variable();
    long bytes = variable.rank() == 0 ? SCALAR_BYTES : WORK_BYTES / model.workArrays().size();
    return bytes * Byte.SIZE / variable.type().bits();
  }

  /** How many copies of {@code temporary} that is likely to leave room for. */
  static long copies(Temporary temporary, Model model) {
    Storage storage = model.storage(temporary.variable());
    long copies = capacity(temporary, model);
    for (int k = temporary.depth(); k < storage.dimensions(); k++) {
      copies /= Math.min(LONG_ROW, storage.length(k, model.context()).orElse(LONG_ROW));
    }
    return Math.max(1, copies);
  }
}
