package dev.afina.layout.network;

import dev.afina.layout.profile.Block;

/**
 * A vertex of the graph. BOLT's blocks continue past a call, but in the thesis they end there, so
 * each call starts another vertex.
 *
 * @param after the offset of the call that it follows, or else one of the constants
 */
public record Node(Block block, int after) {
  private static final int HEAD = -1;
  private static final int EXIT = -2;

  public static Node headOf(Block block) {
    return new Node(block, HEAD);
  }

  /** All returns of a function meet here, which spares an arc from each of them to each caller. */
  static Node exitOf(String function) {
    return new Node(new Block(function, 0), EXIT);
  }

  boolean isEntry() {
    return isHead() && block.id() == 0;
  }

  boolean followsACall() {
    return after >= 0;
  }

  boolean isHead() {
    return after == HEAD;
  }
}
