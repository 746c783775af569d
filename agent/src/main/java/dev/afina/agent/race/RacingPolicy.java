package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs the fastest candidate, and gives the others trials when due and within the budget. */
public final class RacingPolicy implements SelectionPolicy {
  private static final double LEAST_WORK = 20_000;

  /** Small, since a version's first chunk is interpreted. */
  private static final double FIRST_WORK = 100_000;

  private static final double MOST_CHECKED_WORK = 20e6;

  private static final double TRIAL_CHUNK_NANOS = 4e6;
  private static final double LEADER_CHUNK_NANOS = 30e6;

  /** Tiles and threads need about this many. A chunk may grow {@link #STRETCH} times for them. */
  private static final int PREFERRED_ITERATIONS = 32;

  private static final double STRETCH = 6;

  /** A version that moves the outermost loop inwards gains nothing in fewer iterations. */
  private static final int CACHE_LINE = 8;

  private static final double LONGEST_STRETCH = 16;

  private final List<Candidate> candidates;
  private final OverheadBudget budget;
  private volatile Candidate leader;

  /** The original comes first in {@code candidates}, which may grow. */
  public RacingPolicy(List<Candidate> candidates, OverheadBudget budget) {
    this.candidates = candidates;
    this.budget = budget;
    leader = candidates.get(0);
  }

  /** Lets the winner of an earlier run warm up before the original challenges it. */
  public void postponeOriginal(long until) {
    candidates.get(0).postpone(until);
  }

  public Candidate leader() {
    return leader;
  }

  @Override
  public @Nullable Candidate next(long now) {
    Candidate best = candidates.get(0);
    Candidate midTrial = null;
    for (Candidate candidate : candidates) {
      best =
          candidate.mayRun(now) && candidate.cost() <= best.cost() && !candidate.isNew()
              ? candidate
              : best;
      midTrial = candidate.isMidTrial() ? candidate : midTrial;
    }
    leader = best;
    if (midTrial != null) {
      return midTrial;
    }
    if (best.version() != null && candidates.get(0).isNew() && candidates.get(0).isDue(now)) {
      // The version leads only because the original has not been timed yet.
      return candidates.get(0);
    }
    Candidate challenger = challenger(now);
    if (challenger != null) {
      return challenger;
    }
    return best.version() != null || best.isDue(now) ? best : null;
  }

  /** The candidate for a trial. An untried one goes first, unless another is still warming up. */
  private @Nullable Candidate challenger(long now) {
    Candidate untried = null;
    Candidate due = null;
    Candidate onTrial = null;
    boolean warming = false;
    for (Candidate candidate : candidates) {
      warming |= candidate.isWarming();
      if (candidate.isOnTrial() && candidate.isDue(now) && !candidate.equals(leader)) {
        onTrial = candidate;
      }
      if (candidate.isNew() && candidate.version() != null) {
        untried = untried == null ? candidate : untried;
      } else if (!candidate.equals(leader)
          && candidate.isDue(now)
          && (due == null || candidate.isWarming())) {
        due = candidate;
      }
    }
    boolean firstVersionUntried = candidates.size() > 1 && candidates.get(1).isNew();
    if (!firstVersionUntried && !budget.hasTimeLeft(now)) {
      // Finish the trials that have begun: their cost is wasted unless the version is timed warm.
      return onTrial;
    }
    return untried != null && !warming ? untried : due;
  }

  @Override
  public long iterations(Candidate candidate, double work) {
    if (Double.isInfinite(candidate.cost())) {
      return (long) ((candidate.version() == null ? 10 : 1) * FIRST_WORK / work);
    }
    boolean leads = candidate.equals(leader) && candidate.version() != null;
    double count = (leads ? LEADER_CHUNK_NANOS : TRIAL_CHUNK_NANOS) / (candidate.cost() * work);
    if (candidate.version() == null) {
      return (long) count;
    }
    if (count >= PREFERRED_ITERATIONS) {
      return ((long) count / PREFERRED_ITERATIONS) * PREFERRED_ITERATIONS;
    }
    double least = candidate.isOnTrial() ? Math.min(CACHE_LINE, LONGEST_STRETCH * count) : 0;
    return (long) Math.max(least, Math.min(PREFERRED_ITERATIONS, STRETCH * count));
  }

  @Override
  public boolean checks(Candidate candidate) {
    return candidate.verification().isCheckDue();
  }

  @Override
  public long checkedIterations(Candidate candidate, double work) {
    int length = candidate.verification().length();
    double affordable = Math.max(2, MOST_CHECKED_WORK / work);
    return (long) Math.max(Math.min(length, affordable), length * FIRST_WORK / 2 / work);
  }

  @Override
  public boolean isWorthwhile(double work) {
    return work >= LEAST_WORK;
  }

  @Override
  public void record(Candidate candidate, long elapsed, double work, long now) {
    if (!candidate.equals(leader)) {
      budget.spend(Math.max(0, elapsed - leader.cost() * work));
    } else if (candidate.version() != null) {
      budget.earn(elapsed);
    }
    candidate.record(elapsed, work, now);
  }

  @Override
  public void miss(Candidate candidate, Miss kind, long elapsed, long now) {
    budget.spend((double) elapsed);
    candidate.miss(kind, elapsed, now);
  }
}
