package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A version of a loop, or the original, with its measurements. The report reads it unlocked. */
public final class Candidate {
  /** A trial lasts this long, to rise above noise. It has as many chunks as that takes. */
  private static final long TRIAL_NANOS = 3_000_000;

  private static final long FIRST_PAUSE = 25_000_000;
  private static final long LONGEST_PAUSE = 60_000_000_000L;
  private static final double IMPROVEMENT_RATIO = 0.85;

  /** After this many trials without improvement, HotSpot is assumed to have compiled it. */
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
    // The original is already warm.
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

  public Map<Miss, Long> misses() {
    return new EnumMap<>(misses);
  }

  public long misses(Miss kind) {
    return misses.getOrDefault(kind, 0L);
  }

  /**
   * Time per statement instance: the least of the last trials, since noise only adds time. It is
   * infinite before the first trial.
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

  /** Whether it is a version whose trials have begun, and that may still become the leader. */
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

  /** A candidate that does not improve is tried less often, but never dropped: it may be cold. */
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

  /** Backs off for twice as long with each miss in a row. */
  void miss(Miss kind, long elapsed, long now) {
    misses.put(kind, misses(kind) + 1);
    trialNanos = 0;
    trialWork = 0;
    backOffUntil = now + (long) Math.min(elapsed * 10 * Math.pow(2, missesInARow++), LONGEST_PAUSE);
  }
}
