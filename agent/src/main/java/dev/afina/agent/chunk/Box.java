package dev.afina.agent.chunk;

import dev.afina.bytecode.protocol.ArrayAccess;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The part of an array that a chunk may reach, as the last inspection noted it. */
final class Box {
  final ArrayAccess access;
  final List<Object> rows = new ArrayList<>();
  private final double[] outputs;
  private final int start;

  /** Whether every element of it is there. */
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
    for (int index = first(level); index < end(level, length); index++) {
      all &= collect(((@Nullable Object[]) array)[index], level + 1);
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

  /** Where it begins in each of its rows. */
  int offset() {
    return first(access.rank() - 1);
  }

  /** How many elements of {@code row} it has. */
  int widthIn(Object row) {
    return Math.max(0, end(access.rank() - 1, Array.getLength(row)) - offset());
  }
}
