package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cheapest entrant so far runs, and the others get a heat when they are due and time allows.
 */
public final class Race implements Marshal {
  private static final double LEAST_WORK = 20_000;

  /** A version's first chunk is interpreted. */
  private static final double FIRST_WORK = 100_000;

  private static final double MOST_CHECKED_WORK = 20e6;

  private static final double TRIAL = 4e6;
  private static final double LEAD = 30e6;

  /**
   * Tiles and threads need about so many iterations, for which a chunk may be {@link #STRETCH}
   * times as long.
   */
  private static final int BATCH = 32;

  private static final double STRETCH = 6;

  /** A version that moves the outermost loop inwards shows nothing in fewer iterations. */
  private static final int CACHE_LINE = 8;

  private static final double LONGEST_STRETCH = 16;

  private final List<Entrant> entrants;
  private final Allowance allowance;
  private volatile Entrant leader;

  /** The original comes first in {@code entrants}, which may grow. */
  public Race(List<Entrant> entrants, Allowance allowance) {
    this.entrants = entrants;
    this.allowance = allowance;
    leader = entrants.get(0);
  }

  /** Lets the winner of an earlier run warm up before the original challenges it. */
  public void favourVersions(long until) {
    entrants.get(0).postpone(until);
  }

  public Entrant leader() {
    return leader;
  }

  @Override
  public @Nullable Entrant next(long now) {
    Entrant best = entrants.get(0);
    Entrant inHeat = null;
    for (Entrant entrant : entrants) {
      best =
          entrant.mayRun(now) && entrant.cost() <= best.cost() && !entrant.isNew() ? entrant : best;
      inHeat = entrant.isInHeat() ? entrant : inHeat;
    }
    leader = best;
    if (inHeat != null) {
      return inHeat;
    }
    if (best.version() != null && entrants.get(0).isNew() && entrants.get(0).isDue(now)) {
      // It leads only for want of a rival.
      return entrants.get(0);
    }
    Entrant challenger = challenger(now);
    if (challenger != null) {
      return challenger;
    }
    return best.version() != null || best.isDue(now) ? best : null;
  }

  /** An untried version goes first, but not while HotSpot is busy with another. */
  private @Nullable Entrant challenger(long now) {
    Entrant untried = null;
    Entrant due = null;
    Entrant unproven = null;
    boolean warming = false;
    for (Entrant entrant : entrants) {
      warming |= entrant.isWarming();
      if (entrant.isUnproven() && entrant.isDue(now) && !entrant.equals(leader)) {
        unproven = entrant;
      }
      if (entrant.isNew() && entrant.version() != null) {
        untried = untried == null ? entrant : untried;
      } else if (!entrant.equals(leader)
          && entrant.isDue(now)
          && (due == null || entrant.isWarming())) {
        due = entrant;
      }
    }
    boolean unopposed = entrants.size() > 1 && entrants.get(1).isNew();
    if (!unopposed && !allowance.isLeft(now)) {
      // What a version's cold heats have cost is wasted unless it is seen warm.
      return unproven;
    }
    return untried != null && !warming ? untried : due;
  }

  @Override
  public long iterations(Entrant entrant, double work) {
    if (Double.isInfinite(entrant.cost())) {
      return (long) ((entrant.version() == null ? 10 : 1) * FIRST_WORK / work);
    }
    boolean leads = entrant.equals(leader) && entrant.version() != null;
    double count = (leads ? LEAD : TRIAL) / (entrant.cost() * work);
    if (entrant.version() == null) {
      return (long) count;
    }
    if (count >= BATCH) {
      return ((long) count / BATCH) * BATCH;
    }
    double least = entrant.isUnproven() ? Math.min(CACHE_LINE, LONGEST_STRETCH * count) : 0;
    return (long) Math.max(least, Math.min(BATCH, STRETCH * count));
  }

  @Override
  public boolean checks(Entrant entrant) {
    return entrant.trust().isCheckDue();
  }

  @Override
  public long checkedIterations(Entrant entrant, double work) {
    int length = entrant.trust().length();
    double affordable = Math.max(2, MOST_CHECKED_WORK / work);
    return (long) Math.max(Math.min(length, affordable), length * FIRST_WORK / 2 / work);
  }

  @Override
  public boolean isWorthwhile(double work) {
    return work >= LEAST_WORK;
  }

  @Override
  public void record(Entrant entrant, long elapsed, double work, long now) {
    if (!entrant.equals(leader)) {
      allowance.spend(Math.max(0, elapsed - leader.cost() * work));
    } else if (entrant.version() != null) {
      allowance.earn(elapsed);
    }
    entrant.record(elapsed, work, now);
  }

  @Override
  public void miss(Entrant entrant, Miss kind, long elapsed, long now) {
    allowance.spend((double) elapsed);
    entrant.miss(kind, elapsed, now);
  }
}
