package dev.afina.agent.site;

import java.util.concurrent.atomic.AtomicLong;

/** Says when a probe is to stop its loop. One thread at a time gets through. */
public final class Gate {
  /** Each other state is the value of the counter that is waited for. */
  private static final long OPEN = Long.MAX_VALUE;

  private static final long CLOSED = Long.MIN_VALUE;
  private static final long TAKEN = Long.MIN_VALUE + 1;

  private final AtomicLong state = new AtomicLong(OPEN);
  private volatile long reopenTime;
  private long nextState;

  boolean awaits(int counter) {
    long now = state.get();
    return now == OPEN || now == counter;
  }

  boolean take(int counter) {
    long now = state.get();
    return (now == OPEN || now == counter) && state.compareAndSet(now, TAKEN);
  }

  /** These three are for the thread that has taken it, and hold from its {@link #leave}. */
  void stayOpen() {
    nextState = OPEN;
  }

  void closeUntil(long time) {
    nextState = CLOSED;
    reopenTime = time;
  }

  void await(int counter, long latest) {
    nextState = counter;
    reopenTime = latest;
  }

  void leave() {
    state.set(nextState);
  }

  public void reopenIfDue(long now) {
    long was = state.get();
    if (was != TAKEN && was != OPEN && now - reopenTime >= 0) {
      state.compareAndSet(was, OPEN);
    }
  }
}
