package dev.afina.layout.profile;

/**
 * A basic block.
 *
 * @param id its place in the function, as the linker left it; the entry has 0
 */
public record Block(String function, int id) {
  /** All code without a profile, such as that of shared libraries. */
  public static final Block OUTSIDE = new Block("", 0);
}
