package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Slots;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The memory that a chunk may access. A row is an innermost array, one of primitives. */
final class Footprint {
  private final List<Box> boxes = new ArrayList<>();
  private final List<Box> written = new ArrayList<>();
  private final BitSet writtenSlots = new BitSet();

  Footprint(List<ArrayAccess> accesses, Frame frame) {
    int start = Slots.BOUNDS;
    for (ArrayAccess access : accesses) {
      Box box = new Box(access, frame, start);
      boxes.add(box);
      if (access.use() == ArrayAccess.Use.WRITE) {
        written.add(box);
        writtenSlots.set(access.slot());
      }
      start += 2 * access.rank();
    }
  }

  List<Box> written() {
    return written;
  }

  boolean writes(int slot) {
    return writtenSlots.get(slot);
  }

  /** What the chunk reads or writes of each array that it writes. */
  List<Box> ofWrittenArrays() {
    List<Box> found = new ArrayList<>();
    for (Box box : boxes) {
      if (box.access.use() == ArrayAccess.Use.READ && writes(box.access.slot())) {
        found.add(box);
      }
    }
    return found;
  }

  /** Whether all elements that are accessed for this {@code use} exist. */
  boolean isComplete(ArrayAccess.Use use) {
    for (Box box : boxes) {
      if (box.access.use() == use && !box.complete) {
        return false;
      }
    }
    return true;
  }

  /**
   * Detects aliasing. The model assumes that each element that is written is reached in one way
   * only.
   */
  boolean sharesRows() {
    for (Box write : written) {
      RowSet changing = new RowSet(write.rows);
      if (changing.hasTwins()) {
        return true;
      }
      for (Box read : boxes) {
        if (read.access.use() == ArrayAccess.Use.READ && reachesAgain(read, write, changing)) {
          return true;
        }
      }
    }
    return false;
  }

  /**
   * An array's box for reading includes its box for writing, so it meets each of those rows once.
   */
  private static boolean reachesAgain(Box read, Box write, RowSet changing) {
    int expected = read.access.slot() == write.access.slot() ? write.rows.size() : 0;
    if (read.rows.size() == expected || !read.overlapsInRows(write)) {
      return false;
    }
    int met = 0;
    for (Object row : read.rows) {
      met += changing.contains(row) ? 1 : 0;
    }
    return met > expected;
  }

  /** The rectangular part of an array that a chunk may access, as the last inspection found. */
  static final class Box {
    final ArrayAccess access;
    final ArrayList<Object> rows = new ArrayList<>();
    private final double[] outputs;
    private final int start;

    /** False if the box has a null row, or goes beyond an array's bounds. */
    final boolean complete;

    Box(ArrayAccess access, Frame frame, int start) {
      this.access = access;
      this.start = start;
      outputs = frame.outputs;
      complete = collect(frame.references[access.slot()], 0);
    }

    private boolean collect(@Nullable Object array, int level) {
      if (array == null) {
        return false;
      }
      if (low(level) > high(level)) {
        return true;
      }
      int length = Array.getLength(array);
      boolean all = low(level) >= 0 && high(level) < length;
      if (level == access.rank() - 1) {
        rows.add(array);
        return all;
      }
      if (level == access.rank() - 2) {
        return collectRows((@Nullable Object[]) array, first(level), end(level, length)) && all;
      }
      for (int index = first(level); index < end(level, length); index++) {
        all &= collect(((@Nullable Object[]) array)[index], level + 1);
      }
      return all;
    }

    /** A decomposition is inspected once for each column, so this loop is hot. */
    private boolean collectRows(@Nullable Object[] parts, int from, int to) {
      int last = access.rank() - 1;
      boolean isEmpty = low(last) > high(last);
      boolean keeps = !isEmpty && access.use() != ArrayAccess.Use.REQUIRE;
      double highest = high(last);
      boolean all = isEmpty || low(last) >= 0;
      rows.ensureCapacity(keeps ? rows.size() + to - from : 0);
      for (int index = from; index < to; index++) {
        Object row = parts[index];
        all &= row != null && (isEmpty || highest < Array.getLength(row));
        if (keeps && row != null) {
          rows.add(row);
        }
      }
      return all;
    }

    private double low(int level) {
      return outputs[start + 2 * level];
    }

    private double high(int level) {
      return outputs[start + 2 * level + 1];
    }

    private int first(int level) {
      return (int) Math.max(0, low(level));
    }

    private int end(int level, int length) {
      return (int) Math.min(length, high(level) + 1);
    }

    /** Whether the two would share an element if they shared a row. */
    private boolean overlapsInRows(Box other) {
      int last = access.rank() - 1;
      int otherLast = other.access.rank() - 1;
      return low(last) <= other.high(otherLast) && other.low(otherLast) <= high(last);
    }

    /** The index at which the box begins in each of its rows. */
    int offset() {
      return first(access.rank() - 1);
    }

    /** How many elements of {@code row} lie in the box. */
    int widthIn(Object row) {
      return Math.max(0, end(access.rank() - 1, Array.getLength(row)) - offset());
    }
  }
}
