package dev.afina.agent.race;

import java.util.concurrent.atomic.AtomicLong;

/** How much time the program may lose to trials and misses, over all its loops. */
public final class OverheadBudget {
  private static final double SHARE_OF_RUN = 0.04;
  private static final double SHARE_OF_TIME_SAVED = 0.25;

  /** The first version may be tried as if the run were already this long. */
  private static final long LEAST_RUN = 2_000_000_000;

  private final long start;
  private final boolean unlimited;
  private final AtomicLong spent = new AtomicLong();

  /** An {@code unlimited} one is for a run that only serves to find the winners. */
  public OverheadBudget(long start, boolean unlimited) {
    this.unlimited = unlimited;
    this.start = start;
  }

  public boolean hasTimeLeft(long now) {
    return unlimited || spent.get() < SHARE_OF_RUN * Math.max(LEAST_RUN, now - start);
  }

  public void spend(double nanos) {
    spent.addAndGet((long) nanos);
  }

  void earn(double nanosSaved) {
    spend(-SHARE_OF_TIME_SAVED * nanosSaved);
  }
}
