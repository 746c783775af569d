package dev.afina.agent.race;

import java.util.concurrent.atomic.AtomicLong;

/** How much time the program may lose to trials and misses, over all its loops. */
public final class OverheadBudget {
  private static final double SHARE_OF_RUN = 0.04;
  private static final double SHARE_OF_TIME_IN_WINNERS = 0.15;

  private final long start;
  private final AtomicLong spent = new AtomicLong();

  public OverheadBudget(long start) {
    this.start = start;
  }

  boolean hasTimeLeft(long now) {
    return spent.get() < SHARE_OF_RUN * (now - start);
  }

  public void spend(double nanos) {
    spent.addAndGet((long) nanos);
  }

  void earn(long nanosInAWinner) {
    spend(-SHARE_OF_TIME_IN_WINNERS * nanosInAWinner);
  }
}
