package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A version in a race, or the original, with how it has done. The report reads it without a lock.
 */
public final class Candidate {
  /** Enough to tell a version from noise. A heat has as many chunks as this takes. */
  private static final long TRIAL_NANOS = 3_000_000;

  private static final long FIRST_PAUSE = 25_000_000;
  private static final long LONGEST_PAUSE = 60_000_000_000L;
  private static final double IMPROVEMENT_RATIO = 0.85;

  /** After so many heats without progress, HotSpot has compiled it. */
  private static final int STALLS_TO_JUDGE = 3;

  private final @Nullable Version version;
  private final long arrival;
  private final VerificationState verification = new VerificationState();
  private final Map<Miss, Long> misses = new EnumMap<>(Miss.class);
  private final double[] recent = {
    Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY
  };
  private long chunks;
  private long nanos;
  private int trials;
  private long trialNanos;
  private double trialWork;
  private int stalls;
  private int missesInARow;
  private long nextTrial;
  private long backOffUntil;

  public Candidate(@Nullable Version version, long arrival) {
    this.version = version;
    this.arrival = arrival;
    nextTrial = arrival;
    backOffUntil = arrival;
    // The original has run for a while.
    stalls = version == null ? 1 : 0;
  }

  /** Null for the original, which runs in place. */
  public @Nullable Version version() {
    return version;
  }

  public VerificationState verification() {
    return verification;
  }

  public long arrival() {
    return arrival;
  }

  public long chunks() {
    return chunks;
  }

  public long nanos() {
    return nanos;
  }

  public long misses(Miss kind) {
    return misses.getOrDefault(kind, 0L);
  }

  /**
   * The time of an instance in the best of its last heats, since noise only adds. Infinite before
   * the first.
   */
  public double cost() {
    return Math.min(recent[0], Math.min(recent[1], recent[2]));
  }

  public boolean isJudged() {
    return stalls >= STALLS_TO_JUDGE;
  }

  boolean isNew() {
    return trials == 0 && missesInARow == 0;
  }

  boolean isWarming() {
    return version != null && trials > 0 && stalls < 2 && missesInARow == 0;
  }

  /** A version that has begun its heats, and may still lead. */
  public boolean isOnTrial() {
    return version != null && trials > 0 && !isJudged() && missesInARow == 0;
  }

  boolean isMidTrial() {
    return trialNanos > 0;
  }

  boolean mayRun(long now) {
    return now - backOffUntil >= 0;
  }

  boolean isDue(long now) {
    return mayRun(now) && now - nextTrial >= 0;
  }

  void postpone(long until) {
    nextTrial = until;
  }

  /**
   * One that does not improve is tried ever less often, and so is never judged for good while cold.
   */
  void record(long elapsed, double work, long now) {
    chunks++;
    nanos += elapsed;
    missesInARow = 0;
    trialNanos += Math.max(1, elapsed);
    trialWork += work;
    if (trialNanos >= TRIAL_NANOS) {
      double cost = trialNanos / trialWork;
      if (now - nextTrial >= 0) {
        stalls =
            cost < IMPROVEMENT_RATIO * cost() && version != null ? Math.min(stalls, 1) : stalls + 1;
        nextTrial = now + (long) Math.min(FIRST_PAUSE * Math.pow(3, stalls), LONGEST_PAUSE);
      }
      recent[trials++ % recent.length] = cost;
      trialNanos = 0;
      trialWork = 0;
    }
  }

  /** Bars it for twice as long with each miss in a row. */
  void miss(Miss kind, long elapsed, long now) {
    misses.put(kind, misses(kind) + 1);
    trialNanos = 0;
    trialWork = 0;
    backOffUntil = now + (long) Math.min(elapsed * 10 * Math.pow(2, missesInARow++), LONGEST_PAUSE);
  }
}
