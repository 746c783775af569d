package dev.afina.ir;

import java.util.List;
import java.util.Set;

/**
 * A loop with all that it contains, and what the code around it means for it.
 *
 * @param loops that loop; or with it those that follow it directly, where they are to be fused
 * @param overlaps the pairs of the nest's variables that may share storage
 * @param liveAfter the scalars and counters that the nest assigns and later code may read
 */
public record Nest(
    List<Node.Loop> loops,
    List<Overlap> overlaps,
    Set<Variable> liveAfter,
    Surroundings surroundings) {
  public Nest {
    loops = List.copyOf(loops);
    overlaps = List.copyOf(overlaps);
    liveAfter = Set.copyOf(liveAfter);
  }

  public Nest(
      Node.Loop root, List<Overlap> overlaps, Set<Variable> liveAfter, Surroundings surroundings) {
    this(List.of(root), overlaps, liveAfter, surroundings);
  }

  public Nest withLoops(List<Node.Loop> newLoops) {
    return new Nest(newLoops, overlaps, liveAfter, surroundings);
  }

  public Node.Loop root() {
    return loops.get(0);
  }

  public List<Node> nodes() {
    return List.copyOf(loops);
  }

  public Origin origin() {
    return root().origin();
  }

  public int depth() {
    return loops.stream().mapToInt(Node::depth).max().orElseThrow();
  }
}
