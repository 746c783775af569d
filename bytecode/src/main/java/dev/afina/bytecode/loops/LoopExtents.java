package dev.afina.bytecode.loops;

import java.util.Map;
import java.util.NavigableMap;

/** Finds where loops end, from their backward jumps. */
final class LoopExtents {
  private LoopExtents() {}

  /**
   * Extends each loop over those that begin in it. Where an inner loop comes last, javac lets its
   * exit be the outer loop's jump back.
   *
   * @param ends the last jump back to each header
   */
  static void close(NavigableMap<Integer, Integer> ends) {
    for (Map.Entry<Integer, Integer> loop : ends.descendingMap().entrySet()) {
      for (int inner : ends.subMap(loop.getKey(), false, loop.getValue(), true).values()) {
        loop.setValue(Math.max(loop.getValue(), inner));
      }
    }
  }
}
