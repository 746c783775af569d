package dev.afina.agent.site;

import java.util.concurrent.atomic.AtomicLong;

/** Decides when a probe enters the agent. Only one thread at a time can take the gate. */
public final class Gate {
  /** Any state but these three is a counter value, and lets only that iteration through. */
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

  /** This and the next two are for the thread that holds the gate. They apply at {@link #leave}. */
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
