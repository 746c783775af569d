package dev.afina.agent.race;

import java.util.concurrent.atomic.AtomicLong;

/** How much time the program may lose to trials and misses, over all its loops. */
public final class Allowance {
  private static final double OF_ALL_TIME = 0.04;
  private static final double OF_TIME_IN_WINNERS = 0.15;

  private final long start;
  private final AtomicLong spent = new AtomicLong();

  public Allowance(long start) {
    this.start = start;
  }

  boolean isLeft(long now) {
    return spent.get() < OF_ALL_TIME * (now - start);
  }

  public void spend(double nanos) {
    spent.addAndGet((long) nanos);
  }

  void earn(long nanosInAWinner) {
    spend(-OF_TIME_IN_WINNERS * nanosInAWinner);
  }
}
