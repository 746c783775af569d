package dev.afina.agent.probe;

import java.util.concurrent.atomic.AtomicLongArray;

/** The number of calls of each method, exact under threads. */
public final class Counters {
  private static final AtomicLongArray CALLS = new AtomicLongArray(MethodRegistry.CAPACITY);

  private Counters() {}

  /** The first thing that a counted method does. */
  public static void count(int id) {
    CALLS.getAndIncrement(id);
  }

  public static long callsOf(int id) {
    return CALLS.get(id);
  }
}
