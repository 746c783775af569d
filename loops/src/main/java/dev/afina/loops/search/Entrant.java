package dev.afina.loops.search;

import dev.afina.build.Variant;

/**
 * The program with one factor applied to the chosen loop.
 *
 * @param summary what the refactoring says that it did
 * @param plain its sources, as the user would get them
 */
record Entrant(Factor factor, String summary, Variant plain) {
  /** It grows with the number of copies of the loop's body. */
  int codeSize() {
    return plain.texts().values().stream().mapToInt(String::length).sum();
  }
}
