package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Slots;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Private copies of a frame's arrays, on which a version is verified. Small arrays are copied
 * whole. Of large ones, only the accessed rows of written arrays are copied, and their other rows
 * are null. So a version that leaves its box cannot write into the program's memory.
 */
final class ShadowArrays {
  private static final long SMALL_BYTES = 4 << 20;

  private final Frame frame;
  private final BitSet slots = new BitSet();
  private final List<Object> rows = new ArrayList<>();
  private long bytes;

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
    for (Object row : footprint.rowsOfWrittenArrays()) {
      choose(row);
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
  IdentityHashMap<Object, Object> placeIn(Frame target) {
    IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
    for (Object row : rows) {
      if (!copies.containsKey(row)) {
        copies.put(row, Rows.copy(row, 0, Array.getLength(row)));
      }
    }
    for (int slot = slots.nextSetBit(0); slot >= 0; slot = slots.nextSetBit(slot + 1)) {
      target.references[slot] = replaced(frame.references[slot], copies);
    }
    return copies;
  }

  private static @Nullable Object replaced(@Nullable Object array, Map<Object, Object> copies) {
    if (!(array instanceof Object[] parts)) {
      return copies.get(array);
    }
    @Nullable Object[] copy = Arrays.copyOf(parts, parts.length);
    for (int index = 0; index < copy.length; index++) {
      copy[index] = replaced(copy[index], copies);
    }
    return copy;
  }
}
