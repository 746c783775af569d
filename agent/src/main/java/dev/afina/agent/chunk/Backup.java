package dev.afina.agent.chunk;

import dev.afina.agent.chunk.Footprint.Box;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;

/** A copy of the elements that a chunk may write, for rolling it back. */
final class Backup {
  private final List<Part> parts = new ArrayList<>();

  private record Part(Object row, int offset, Object copy) {}

  Backup(List<Box> written) {
    for (Box box : written) {
      for (Object row : box.rows) {
        int width = box.widthIn(row);
        if (width > 0) {
          parts.add(new Part(row, box.offset(), Rows.copy(row, box.offset(), width)));
        }
      }
    }
  }

  static long bytesFor(List<Box> written) {
    long bytes = 0;
    for (Box box : written) {
      for (Object row : box.rows) {
        bytes += Rows.bytes(row, box.widthIn(row));
      }
    }
    return bytes;
  }

  /** Asked before allocating, as the JVM may be set to exit even on a caught memory error. */
  static boolean fits(long bytes) {
    Runtime jvm = Runtime.getRuntime();
    return bytes < (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory()) / 3;
  }

  /** Allocates nothing, not even an iterator, since the heap may be full. */
  void restore() {
    for (int index = parts.size() - 1; index >= 0; index--) {
      Part part = parts.get(index);
      System.arraycopy(part.copy(), 0, part.row(), part.offset(), Array.getLength(part.copy()));
    }
  }
}
