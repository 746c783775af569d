package dev.afina.agent.chunk;

import dev.afina.agent.chunk.Footprint.Box;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The results of running a chunk in a version, on copies. The program's own bytecode then runs the
 * same chunk in place, and the two results are compared.
 */
public final class ShadowRun implements Outcome {
  private final Frame start;
  private final Frame frame;
  private final List<Row> rows = new ArrayList<>();
  private final IdentityHashMap<Object, ShadowArrays.Copy> copied;
  private final boolean writesArrays;
  private final boolean singleThreaded;
  private boolean changed;
  private boolean varied;
  private long nanos;

  /**
   * A row and its copy. The chunk may write the indices from {@code from} up to {@code to}.
   *
   * @param before a second copy, if other threads may write into the row
   */
  private record Row(
      Object real, ShadowArrays.Copy valid, @Nullable Object before, int from, int to) {
    Object copy() {
      return valid.row();
    }
  }

  ShadowRun(Frame program, Footprint footprint, ShadowArrays copies, boolean singleThreaded) {
    this.singleThreaded = singleThreaded;
    start = program.copy();
    frame = program.copy();
    writesArrays = !footprint.written().isEmpty();
    IdentityHashMap<Object, Box> boxes = new IdentityHashMap<>();
    for (Box box : footprint.written()) {
      for (Object row : box.rows) {
        boxes.put(row, box);
      }
    }
    copied = copies.placeIn(frame);
    for (Map.Entry<Object, ShadowArrays.Copy> pair : copied.entrySet()) {
      Object copy = pair.getValue().row();
      Box box = boxes.get(pair.getKey());
      int width = box == null ? 0 : box.widthIn(copy);
      int from = box == null || width == 0 ? 0 : box.offset();
      Object before = singleThreaded ? null : Rows.copy(copy, 0, pair.getValue().to());
      rows.add(new Row(pair.getKey(), pair.getValue(), before, from, from + width));
    }
  }

  /** The frame with the copies, on which the version runs. */
  Frame frame() {
    return frame;
  }

  /** Called after the version has run the chunk, and before the original does. */
  void finish(Frame program, long elapsed, boolean overwrites) {
    nanos = elapsed;
    changed = !program.hasNumbersOf(frame) || !program.hasFieldsOf(frame);
    varied = changed && !writesArrays;
    Row last = null;
    for (Row row : rows) {
      if (row.from() < row.to()) {
        changed = changed || Rows.differ(row.copy(), row.real(), row.from(), row.to());
        varied = varied || isVaried(row, last);
        last = row;
      }
    }
    // Unchanged values count as results only if they were computed anew, as in a repeated product.
    varied &= changed || overwrites;
  }

  private static boolean isVaried(Row row, @Nullable Row last) {
    Object copy = row.copy();
    return Rows.mismatch(copy, row.from(), copy, row.from() + 1, row.to() - row.from() - 1) >= 0
        || (last != null
            && last.copy().getClass().equals(copy.getClass())
            && Rows.mismatch(copy, row.from(), last.copy(), last.from(), 1) >= 0);
  }

  /** How long the version took. */
  public long nanos() {
    return nanos;
  }

  /** Whether the version changed any element or local. */
  public boolean hasChanged() {
    return changed;
  }

  /** Whether the results differ among themselves, so that a misplaced one would be noticed. */
  public boolean isVaried() {
    return varied;
  }

  /** Called when the original has finished the chunk, with its variables in {@code program}. */
  public Outcome compareWith(Frame program) {
    if (!program.hasObjectsOf(start)) {
      return Mismatch.DID_NOT_THROW;
    }
    if (!program.hasNumbersOf(frame)) {
      return Mismatch.OTHER_LOCALS;
    }
    if (!program.hasFieldsOf(frame)) {
      return singleThreaded ? Mismatch.OTHER_LOCALS : Miss.OTHER_THREADS;
    }
    Outcome outcome = Success.SUCCESS;
    for (Row row : rows) {
      if (Rows.differ(row.copy(), row.real(), row.valid().from(), row.valid().to())) {
        if (row.before() == null || wroteWrongly(row, row.before())) {
          return Mismatch.OTHER_ELEMENTS;
        }
        // Either the version has left out a write, or another thread has made one.
        if (Rows.differ(row.copy(), row.real(), row.from(), row.to())) {
          outcome = Miss.OTHER_THREADS;
        }
      }
    }
    ShadowArrays.recycle(copied.values(), frame);
    return outcome;
  }

  /** Whether an element that the version changed differs. Only the chunk may write those. */
  private static boolean wroteWrongly(Row row, Object before) {
    for (int at = row.valid().from(); at < row.valid().to(); at++) {
      int same = Rows.mismatch(row.copy(), at, before, at, row.valid().to() - at);
      if (same < 0) {
        return false;
      }
      at += same;
      if (Rows.differ(row.copy(), row.real(), at, at + 1)) {
        return true;
      }
    }
    return false;
  }
}
