package dev.afina.frontend.cxx.memory;

import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What earlier readings of a nest have shown. Each reading hopes for the best, and starts again if
 * it has learned otherwise.
 */
public final class Hints {

  /** What may turn out to be true of a variable. */
  public enum Fact {
    /** The nest may change this scalar. */
    CHANGES,
    /** This pointer moves along its array. */
    STEPS,
    /** The rows of these nested containers must be tested one by one. */
    HAS_ROWS
  }

  private final Set<List<Object>> known = new HashSet<>();

  public boolean holds(Fact fact, Object subject) {
    return known.contains(List.of(fact, subject));
  }

  /** Returns whether this is news. */
  public boolean learn(Fact fact, Object subject) {
    return known.add(List.of(fact, subject));
  }

  public int size() {
    return known.size();
  }
}
