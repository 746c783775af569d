package dev.afina.agent.chunk;

import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.Map;

/** Operations on arrays of any primitive type. */
final class Rows {
  private static final Map<Class<?>, Integer> NARROW =
      Map.of(
          boolean[].class,
          1,
          byte[].class,
          1,
          char[].class,
          2,
          short[].class,
          2,
          int[].class,
          4,
          float[].class,
          4);
  private static final int HEADER_BYTES = 16;

  private Rows() {}

  /** The size of an array that has the type of {@code row} and this {@code length}. */
  static long bytes(Object row, int length) {
    return HEADER_BYTES + (long) length * NARROW.getOrDefault(row.getClass(), Long.BYTES);
  }

  static Object copy(Object row, int offset, int length) {
    Object copy = Array.newInstance(row.getClass().getComponentType(), length);
    System.arraycopy(row, offset, copy, 0, length);
    return copy;
  }

  static boolean differ(Object one, Object other, int from, int to) {
    return mismatch(one, from, other, from, to - from) >= 0;
  }

  /**
   * The offset of the first difference between two ranges, or -1. All NaNs are alike, since Java
   * leaves their bits open, and HotSpot's own compilers do not agree on them.
   */
  static int mismatch(Object one, int from, Object other, int otherFrom, int length) {
    int to = from + length;
    int otherTo = otherFrom + length;
    if (one instanceof double[] row) {
      return Arrays.mismatch(row, from, to, (double[]) other, otherFrom, otherTo);
    } else if (one instanceof float[] row) {
      return Arrays.mismatch(row, from, to, (float[]) other, otherFrom, otherTo);
    } else if (one instanceof long[] row) {
      return Arrays.mismatch(row, from, to, (long[]) other, otherFrom, otherTo);
    } else if (one instanceof int[] row) {
      return Arrays.mismatch(row, from, to, (int[]) other, otherFrom, otherTo);
    } else if (one instanceof short[] row) {
      return Arrays.mismatch(row, from, to, (short[]) other, otherFrom, otherTo);
    } else if (one instanceof char[] row) {
      return Arrays.mismatch(row, from, to, (char[]) other, otherFrom, otherTo);
    } else if (one instanceof byte[] row) {
      return Arrays.mismatch(row, from, to, (byte[]) other, otherFrom, otherTo);
    }
    return Arrays.mismatch((boolean[]) one, from, to, (boolean[]) other, otherFrom, otherTo);
  }
}
