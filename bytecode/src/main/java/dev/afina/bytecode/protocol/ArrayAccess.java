package dev.afina.bytecode.protocol;

/** A box of elements of the array in {@code slot}. An inspection notes its {@code rank} ranges. */
public record ArrayAccess(int slot, int rank, Use use) {
  /** What a chunk does there. */
  public enum Use {
    READ,
    WRITE,
    /** The original reads it and a version may not, so it must be seen to exist. */
    REQUIRE
  }
}
