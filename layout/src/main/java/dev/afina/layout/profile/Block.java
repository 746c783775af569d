package dev.afina.layout.profile;

import org.jspecify.annotations.Nullable;

/**
 * A basic block.
 *
 * @param id its place in the function, as the linker left it; the entry has 0
 */
public record Block(String function, int id) {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** All code without a profile, such as that of shared libraries. */
  public static final Block OUTSIDE = new Block("", 0);

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Block block && id == block.id && function.equals(block.function);
  }

  /** With a record's default hash, the edges between neighbouring blocks would often collide. */
  @Override
  public int hashCode() {
    return Long.hashCode((((long) function.hashCode() << Integer.SIZE) + id) * GOLDEN_RATIO);
  }
}
