package dev.afina.bytecode.lift;

/**
 * The functions of a lifted nest that are not the JDK's, which are named as {@code
 * owner.name(descriptor)}.
 */
public final class Intrinsics {
  /** Java's {@code >>>}. */
  public static final String UNSIGNED_SHIFT = "unsigned_shift";

  /** Its argument, which the scheduler may then neither move nor drop. */
  public static final String PINNED = "pinned";

  private Intrinsics() {}
}
