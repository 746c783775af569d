package dev.afina.transform;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** The transitive closure of the dependences between statements, which are numbered from 0. */
public final class StatementGraph {
  private final List<BitSet> followers;

  public StatementGraph(int size) {
    followers = Stream.generate(BitSet::new).limit(size).toList();
  }

  public void add(int earlier, int later) {
    BitSet reached = (BitSet) followers.get(later).clone();
    reached.set(later);
    for (int at = 0; at < followers.size(); at++) {
      if (at == earlier || precedes(at, earlier)) {
        followers.get(at).or(reached);
      }
    }
  }

  /**
   * The strongly connected components of {@code statements}, in a topological order that stays
   * close to the given one.
   */
  public List<List<Integer>> components(List<Integer> statements) {
    List<Integer> left = new ArrayList<>(statements);
    List<List<Integer>> components = new ArrayList<>();
    while (!left.isEmpty()) {
      int free =
          left.stream()
              .filter(at ->
                  left.stream().noneMatch(other -> precedes(other, at) && !precedes(at, other)))
              .findFirst()
              .orElseThrow();
      components.add(left.stream().filter(at -> at == free || precedes(at, free)).toList());
      left.removeAll(components.getLast());
    }
    return components;
  }

  private boolean precedes(int earlier, int later) {
    return followers.get(earlier).get(later);
  }
}
