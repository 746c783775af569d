package dev.afina.ir;

import java.util.Set;

/**
 * What an opaque statement may do to the variables of its nest, by name, through a pointer or in a
 * procedure that it calls.
 *
 * @param reads without those of its holes
 */
public record Effects(Set<Variable> reads, Set<Variable> writes, Set<Trait> traits) {
  public Effects {
    reads = Set.copyOf(reads);
    writes = Set.copyOf(writes);
    traits = Set.copyOf(traits);
  }

  /** What else limits where the statement may stand. */
  public enum Trait {
    /** It may jump out of a loop around it: {@code break}, {@code exit}, {@code return}. */
    LEAVES,
    /** It may jump to the next iteration of a loop around it. */
    CONTINUES,
    /** It declares a name for the rest of the list that holds it. */
    DECLARES,
    /** A second copy would mean something else, as with a label or a static variable. */
    UNIQUE
  }
}
