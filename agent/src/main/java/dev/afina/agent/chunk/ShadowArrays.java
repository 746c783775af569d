package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Slots;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Private copies of a frame's arrays, on which a version is verified. Small arrays are copied
 * whole. Of large ones, only the accessed rows of written arrays are copied, and their other rows
 * are null. Of a large flat array only a window is filled. So a version that leaves its box cannot
 * write into the program's memory.
 */
final class ShadowArrays {
  private static final long SMALL_BYTES = 4 << 20;

  /** How many elements beside its box are copied of a large flat array, and so compared. */
  private static final int MARGIN = 4096;

  private final Frame frame;

  /** The part of each large flat array that is copied, as its first index and its end. */
  private final IdentityHashMap<Object, int[]> windows = new IdentityHashMap<>();

  private final BitSet slots = new BitSet();
  private final List<Object> rows = new ArrayList<>();
  private long bytes;

  /** A copy of a row, in which the elements from {@code from} up to {@code to} are valid. */
  record Copy(Object row, int from, int to) {}

  /** Chooses the rows to copy: as few as possible, if the program has several threads. */
  ShadowArrays(Frame frame, Footprint footprint, boolean singleThreaded) {
    this.frame = frame;
    if (!singleThreaded || !chooseAll()) {
      slots.clear();
      rows.clear();
      bytes = 0;
      chooseWritten(footprint);
    }
  }

  private boolean chooseAll() {
    for (int slot = Slots.COUNTER; slot < Slots.COUNT; slot++) {
      Object value = frame.references[slot];
      if (value != null && holdsNumbers(value.getClass())) {
        slots.set(slot);
        chooseWhileSmall(value);
      }
    }
    return bytes <= SMALL_BYTES;
  }

  private static boolean holdsNumbers(Class<?> type) {
    return type.isPrimitive() || (type.isArray() && holdsNumbers(type.getComponentType()));
  }

  private void chooseWhileSmall(@Nullable Object array) {
    if (array instanceof Object[] parts) {
      bytes += Rows.bytes(parts, parts.length);
      for (int index = 0; index < parts.length && bytes <= SMALL_BYTES; index++) {
        chooseWhileSmall(parts[index]);
      }
    } else if (array != null) {
      choose(array);
    }
  }

  private void chooseWritten(Footprint footprint) {
    List<Footprint.Box> boxes = footprint.ofWrittenArrays();
    for (Footprint.Box box : boxes) {
      for (Object row : box.rows) {
        choose(row);
        if (box.access.rank() == 1 && Rows.bytes(row, Array.getLength(row)) > SMALL_BYTES) {
          int[] other = windows.getOrDefault(row, new int[] {Integer.MAX_VALUE, 0});
          long end =
              Math.min(Array.getLength(row), (long) box.offset() + box.widthIn(row) + MARGIN);
          windows.put(
              row,
              new int[] {
                Math.min(other[0], (int) Math.min(end, Math.max(0, box.offset() - MARGIN))),
                Math.max(other[1], (int) end)
              });
        }
      }
    }
    // A row that is also part of another written array is needed whole.
    for (Footprint.Box box : boxes) {
      for (int index = 0;
          box.access.rank() > 1 && !windows.isEmpty() && index < box.rows.size();
          index++) {
        windows.remove(box.rows.get(index));
      }
    }
    for (int slot = Slots.COUNTER; slot < Slots.COUNT; slot++) {
      if (footprint.writes(slot)) {
        slots.set(slot);
        countOuterLevels(frame.references[slot]);
        chooseFirstRow(frame.references[slot]);
      }
    }
  }

  private void countOuterLevels(@Nullable Object array) {
    if (array instanceof Object[] parts) {
      bytes += Rows.bytes(parts, parts.length);
      for (Object part : parts) {
        countOuterLevels(part);
      }
    }
  }

  /** A version may read the first row's length, and assume it for all rows. */
  private void chooseFirstRow(@Nullable Object array) {
    if (array instanceof Object[] parts && parts.length > 0) {
      if (parts[0] instanceof Object[]) {
        chooseFirstRow(parts[0]);
      } else if (parts[0] != null) {
        choose(parts[0]);
      }
    }
  }

  private void choose(Object row) {
    rows.add(row);
    bytes += Rows.bytes(row, Array.getLength(row));
  }

  /** An upper bound on the size of the copies. */
  long bytes() {
    return bytes;
  }

  /** Puts the copies into {@code target}, and returns the copy of each row. */
  IdentityHashMap<Object, Copy> placeIn(Frame target) {
    IdentityHashMap<Object, Copy> copies = new IdentityHashMap<>();
    for (Object row : rows) {
      if (!copies.containsKey(row)) {
        copies.put(row, copyOf(row));
      }
    }
    for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
      target.references[slot] = replaced(frame.references[slot], copies);
    }
    return copies;
  }

  private Copy copyOf(Object row) {
    int length = Array.getLength(row);
    int[] window = windows.get(row);
    if (window == null) {
      return new Copy(Rows.copy(row, 0, length), 0, length);
    }
    Object copy = frame.spare.takeLike(row);
    System.arraycopy(row, window[0], copy, window[0], window[1] - window[0]);
    return new Copy(copy, window[0], window[1]);
  }

  /** Called once nothing uses {@code copies} any more. */
  static void recycle(Collection<Copy> copies, Frame frame) {
    for (Copy copy : copies) {
      if (copy.to() - copy.from() < Array.getLength(copy.row())) {
        frame.spare.put(copy.row());
      }
    }
  }

  private static @Nullable Object replaced(@Nullable Object array, Map<Object, Copy> copies) {
    if (!(array instanceof Object[] parts)) {
      Copy copy = copies.get(array);
      return copy == null ? null : copy.row();
    }
    @Nullable Object[] copy = Arrays.copyOf(parts, parts.length);
    for (int index = 0; index < copy.length; index++) {
      copy[index] = replaced(copy[index], copies);
    }
    return copy;
  }
}
