package dev.afina.loops.differential;

/** One of the two sets of {@code -D} flags that a kernel is built with. Afina sees the first. */
enum Configuration {
  FIRST,
  SECOND;

  <T> T choose(T first, T second) {
    return this == FIRST ? first : second;
  }
}
