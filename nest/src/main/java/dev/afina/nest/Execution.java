package dev.afina.nest;

import java.util.List;

/**
 * How the iterations of a loop may run.
 *
 * @param vector whether neighbouring iterations are proved independent, so may share a vector
 * @param privates the user's variables of which each iteration needs its own copy, inner counters
 *     included. What is declared inside the loop is private too, and is not listed.
 */
public record Execution(Threads threads, boolean vector, List<Variable> privates) {
  public static final Execution IN_ORDER = new Execution(Threads.NONE, false, List.of());

  public Execution {
    privates = List.copyOf(privates);
  }

  /** How iterations are shared among threads. */
  public enum Threads {
    NONE,
    /** In equal runs, for iterations of equal cost. */
    STATIC,
    /** One at a time, for iterations whose cost differs. */
    DYNAMIC
  }
}
