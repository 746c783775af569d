package dev.afina.nest;

import java.util.List;
import java.util.Set;

/**
 * A loop with all that it contains, and what the code around it means for it.
 *
 * @param overlaps the pairs of the nest's variables that may share storage
 * @param liveAfter the scalars and counters that the nest assigns and later code may read
 */
public record Nest(
    Node.Loop root, List<Overlap> overlaps, Set<Variable> liveAfter, Surroundings surroundings) {

  public Nest {
    overlaps = List.copyOf(overlaps);
    liveAfter = Set.copyOf(liveAfter);
  }

  public Origin origin() {
    return root.origin();
  }

  public int depth() {
    return root.depth();
  }
}
