package dev.afina.refactor;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;

/** Which statements of a body must come before which, by their positions. */
final class StatementGraph {
  private final List<BitSet> followers;

  StatementGraph(int size) {
    followers = Stream.generate(BitSet::new).limit(size).toList();
  }

  void add(int earlier, int later) {
    BitSet reached = (BitSet) followers.get(later).clone();
    reached.set(later);
    for (int at = 0; at < followers.size(); at++) {
      if (at == earlier || precedes(at, earlier)) {
        followers.get(at).or(reached);
      }
    }
  }

  /** The cycles among {@code statements}, as near to the order of the text as they may be. */
  List<List<Integer>> groups(List<Integer> statements) {
    List<Integer> left = new ArrayList<>(statements);
    List<List<Integer>> groups = new ArrayList<>();
    while (!left.isEmpty()) {
      int free =
          left.stream()
              .filter(at ->
                  left.stream().noneMatch(other -> precedes(other, at) && !precedes(at, other)))
              .findFirst()
              .orElseThrow();
      groups.add(left.stream().filter(at -> at == free || precedes(at, free)).toList());
      left.removeAll(groups.getLast());
    }
    return groups;
  }

  private boolean precedes(int earlier, int later) {
    return followers.get(earlier).get(later);
  }
}
