package dev.afina.agent.probe;

import java.util.Arrays;

/** The timed calls that are open on one thread. A call's token is its depth, counted from 1. */
final class TimerStack {
  private static final int BUCKETS = 256;

  /** Open calls per bucket of ids. An empty bucket rules out recursion without a search. */
  private final int[] openByBucket = new int[BUCKETS];

  private int[] ids = new int[16];
  private long[] starts = new long[16];
  private int depth;

  /** A method that is open already is not timed again, since the outer call covers this one. */
  int open(int id) {
    if (openByBucket[id % BUCKETS] > 0 && isOpen(id)) {
      return Timers.NOT_TIMED;
    }
    if (depth == ids.length) {
      starts = Arrays.copyOf(starts, 2 * depth);
      ids = Arrays.copyOf(ids, 2 * depth);
    }
    // Reading the clock may overflow the stack, so it comes before any change of state.
    starts[depth] = System.nanoTime();
    ids[depth] = id;
    openByBucket[id % BUCKETS]++;
    return ++depth;
  }

  private boolean isOpen(int id) {
    for (int index = depth - 1; index >= 0; index--) {
      if (ids[index] == id) {
        return true;
      }
    }
    return false;
  }

  /** Closes a call and any that were left open inside it. False if it was closed before. */
  boolean close(int token) {
    boolean wasOpen = depth >= token;
    while (depth >= token) {
      openByBucket[ids[--depth] % BUCKETS]--;
    }
    return wasOpen;
  }

  int idOf(int token) {
    return ids[token - 1];
  }

  long startOf(int token) {
    return starts[token - 1];
  }
}
