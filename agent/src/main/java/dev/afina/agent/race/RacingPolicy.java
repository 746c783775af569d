package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs the leader, and gives the others trials when due and within the budget. A trial is held
 * against the leader's timing just before it, since the cost of a statement instance changes as the
 * program goes on.
 */
public final class RacingPolicy implements SelectionPolicy {
  private static final double LEAST_WORK = 20_000;

  /** Small, since a version's first chunk is interpreted. */
  private static final double FIRST_WORK = 100_000;

  private static final double WARM_UP_WORK = 5e6;
  private static final int WARM_UP_ITERATIONS = 64;
  private static final double MOST_CHECKED_WORK = 20e6;

  private static final double TRIAL_CHUNK_NANOS = 4e6;
  private static final double CLOSE_CHUNK_NANOS = 30e6;
  private static final double LEADER_CHUNK_NANOS = 100e6;

  /** Tiles and threads need about this many. A chunk may grow {@link #STRETCH} times for them. */
  private static final int PREFERRED_ITERATIONS = 32;

  private static final double STRETCH = 6;

  /** A version that moves the outermost loop inwards gains nothing in fewer iterations. */
  private static final int CACHE_LINE = 8;

  private static final double LONGEST_STRETCH = 16;

  /** The iterations that are left over from a jam run in plain loops. */
  private static final int JAM = 4;

  /** A challenger leads once it has been this much cheaper in two trials in a row. */
  private static final double WINNING_RATIO = 0.95;

  /**
   * The original is timed with its own probe in, and would take this share of that time without.
   */
  private static final double USUAL_UNPROBED_SHARE = 0.95;

  private static final double SHORT_ITERATION = 200;
  private static final double UNPROBED_SHARE_OF_SHORT_ITERATIONS = 0.75;

  /** A trial that costs so little may have longer chunks, which some versions need. */
  private static final double CLOSE_RATIO = 1.5;

  private final List<Candidate> candidates;
  private final OverheadBudget budget;
  private volatile Candidate leader;
  private @Nullable Candidate challenger;
  private boolean challengerHasWon;
  private double unprobedShare = USUAL_UNPROBED_SHARE;
  private long lastTrial = System.nanoTime();
  private volatile boolean isSettled;

  /** The original comes first in {@code candidates}, which may grow. */
  public RacingPolicy(List<Candidate> candidates, OverheadBudget budget) {
    this.candidates = candidates;
    this.budget = budget;
    leader = candidates.get(0);
  }

  /** Lets the winner of an earlier run lead. */
  public void beginWith(Candidate winner) {
    leader = winner;
  }

  public void noteIterationWork(double work) {
    unprobedShare =
        work < SHORT_ITERATION ? UNPROBED_SHARE_OF_SHORT_ITERATIONS : USUAL_UNPROBED_SHARE;
  }

  /** Ends the trials. */
  public void settle() {
    isSettled = true;
  }

  public Candidate leader() {
    return leader;
  }

  @Override
  public @Nullable Candidate next(long now) {
    Candidate original = candidates.get(0);
    if (!leader.isReady(Double.isInfinite(original.cost()) ? 0 : original.cost(), now)) {
      // A remembered winner is warming up, so the original can be timed for free.
      return original.isDue(now) ? original : null;
    }
    if (!leader.mayRun(now)) {
      return standIn(now);
    }
    if (challenger == null && !isSettled) {
      challenger = due(now);
      challengerHasWon = false;
    }
    if (challenger != null) {
      return leader.wasTimedSince(lastTrial, now) || challenger.isMidTiming(now)
          ? challenger
          : leader;
    }
    if (leader.equals(original)) {
      // Its cost tells when a warm-up has gone far enough.
      return !original.isJudged() && original.isDue(now) ? original : null;
    }
    return leader;
  }

  /** While the leader backs off from a miss, another version may suit these arrays. */
  private @Nullable Candidate standIn(long now) {
    Candidate best = candidates.get(0);
    for (Candidate candidate : candidates) {
      best =
          candidate.mayRun(now) && candidate.cost() < WINNING_RATIO * unprobedShare * best.cost()
              ? candidate
              : best;
    }
    if (leader.keepsMissing()) {
      leader = best;
      challenger = null;
    }
    return best.version() == null ? null : best;
  }

  /** The candidate for a trial. An untried one goes first, unless another is still warming up. */
  private @Nullable Candidate due(long now) {
    Candidate untried = null;
    Candidate due = null;
    boolean warming = false;
    for (Candidate candidate : candidates) {
      warming |= candidate.isWarming();
      if (candidate.equals(leader)
          || !candidate.isDue(now)
          || !candidate.isReady(leader.isNew() ? 0 : leader.cost(), now)
          || !(budget.hasTimeLeft(now) || candidate.isPromising() || candidate.version() == null)) {
        continue;
      }
      if (candidate.isNew()) {
        untried = untried == null ? candidate : untried;
      } else if (due == null || candidate.isWarming()) {
        due = candidate;
      }
    }
    return untried != null && !warming ? untried : due;
  }

  @Override
  public long iterations(Candidate candidate, double work) {
    if (Double.isInfinite(candidate.cost())) {
      return (long) ((candidate.version() == null ? 10 : 1) * FIRST_WORK / work);
    }
    if (candidate.version() == null) {
      return (long) (TRIAL_CHUNK_NANOS / (candidate.lastCost() * work));
    }
    double ofTrial = candidate.lastRatio() < CLOSE_RATIO ? CLOSE_CHUNK_NANOS : TRIAL_CHUNK_NANOS;
    double count =
        (candidate.equals(leader) ? LEADER_CHUNK_NANOS : ofTrial) / (candidate.cost() * work);
    if (count >= PREFERRED_ITERATIONS) {
      return ((long) count / PREFERRED_ITERATIONS) * PREFERRED_ITERATIONS;
    }
    double least = Math.min(CACHE_LINE, LONGEST_STRETCH * count);
    return Math.max(
            1, (long) Math.max(least, Math.min(PREFERRED_ITERATIONS, STRETCH * count)) / JAM)
        * JAM;
  }

  /** Enough for several jams and a remainder, so that C2 sees each path taken. */
  public long warmUpIterations(double work) {
    return Math.max(1, Math.min((long) (WARM_UP_WORK / work), WARM_UP_ITERATIONS) / JAM) * JAM + 1;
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
    Candidate original = candidates.get(0);
    if (candidate.equals(challenger)) {
      budget.spend(Math.max(0, elapsed - leader.lastCost() * work));
    } else if (candidate.version() != null && !original.isNew()) {
      budget.earn(Math.max(0, Math.min((double) elapsed, original.cost() * work - elapsed)));
    }
    if (!candidate.record(elapsed, work, now)) {
      return;
    }
    if (candidate.equals(challenger)) {
      endTrial(candidate, now);
    } else if (candidate.equals(leader)) {
      reviewLeader(now);
    }
  }

  /**
   * Beside a version that leads, HotSpot may leave the original's loops uncompiled, and those could
   * never win a trial. The leader's best counts, since the original may have been timed in a
   * cheaper phase.
   */
  private void reviewLeader(long now) {
    Candidate original = candidates.get(0);
    leader.forgetOldBest(now);
    if (!leader.equals(original)
        && !isSettled
        && leader.isWarm()
        && leader.bestCost() > unprobedShare * original.costToBeat()) {
      leader.loseLead(leader.bestCost() / original.costToBeat(), now);
      leader = original;
      challenger = null;
    }
  }

  private void endTrial(Candidate tried, long now) {
    double ratio =
        tried.lastCost() / (leader.version() == null ? leader.costToBeat() : leader.lastCost());
    double goal =
        tried.version() == null
            ? WINNING_RATIO / unprobedShare
            : leader.version() == null ? WINNING_RATIO * unprobedShare : WINNING_RATIO;
    boolean wins = ratio < goal;
    tried.endTrial(ratio);
    lastTrial = now;
    if (wins && challengerHasWon) {
      leader.loseLead(1 / ratio, now);
      leader = tried;
    }
    challenger = wins && !challengerHasWon ? tried : null;
    challengerHasWon = wins;
  }

  @Override
  public void miss(Candidate candidate, Miss kind, long elapsed, long now) {
    budget.spend((double) elapsed);
    candidate.miss(kind, elapsed, now);
    challenger = candidate.equals(challenger) ? null : challenger;
  }
}
