package dev.afina.layout.profile;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A fingerprint of a function's code, by which it is recognized after a rebuild.
 *
 * @param hash of its instructions, without their operands
 * @param blocks by their ids; only those that have run
 */
public record Shape(long hash, int blockCount, Map<Integer, Body> blocks) {
  /**
   * One block.
   *
   * @param hash BOLT's: from the lowest bits up, 16 each for its offset, its opcodes, its whole
   *     instructions and its neighbours
   */
  public record Body(int instructions, long hash, List<Integer> successors) {
    public Body {
      successors = List.copyOf(successors);
    }
  }

  public Shape {
    blocks = Collections.unmodifiableMap(new TreeMap<>(blocks));
  }

  boolean hasSameCodeAs(Shape other) {
    return hash == other.hash && blockCount == other.blockCount;
  }
}
