package dev.afina.frontend;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The transitive closure of a relation, such as "this macro uses that one". */
public final class Reachable {
  private Reachable() {}

  /** The {@code roots} and all that {@code successors} leads to from them, breadth first. */
  public static <T> Set<T> from(Collection<T> roots, Function<T, Stream<T>> successors) {
    Set<T> seen = new LinkedHashSet<>(roots);
    Deque<T> waiting = new ArrayDeque<>(seen);
    while (!waiting.isEmpty()) {
      successors.apply(waiting.pop()).filter(seen::add).forEach(waiting::add);
    }
    return seen;
  }
}
