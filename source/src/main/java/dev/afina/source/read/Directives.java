package dev.afina.source.read;

/** Which directives the user's build understands. */
public enum Directives {
  OPEN_MP,
  /** No threads, and {@code ivdep} in place of {@code simd}. */
  COMPILER_HINTS
}
