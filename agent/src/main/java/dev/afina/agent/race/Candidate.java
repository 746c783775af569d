package dev.afina.agent.race;

import dev.afina.agent.chunk.Miss;
import dev.afina.agent.chunk.Version;
import dev.afina.agent.chunk.WarmUp;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A version of a loop, or the original, with its measurements. The report reads it unlocked. */
public final class Candidate {
  /** A timing lasts this long, to rise above noise. It has as many chunks as that takes. */
  private static final long TIMING_NANOS = 3_000_000;

  /** Chunks that lie further apart may belong to other phases of the program. */
  private static final long FRESH_NANOS = 50_000_000;

  private static final long BEST_KEPT_NANOS = 2_000_000_000;

  /** A timing this near the best shows that the best still holds. */
  private static final double NEAR_BEST_RATIO = 1.1;

  /** How far the cost of the same code may rise in that time, as its arrays outgrow a cache. */
  private static final double DRIFT = 2.5;

  private static final long FIRST_PAUSE = 20_000_000;
  private static final long LONGEST_PAUSE = 60_000_000_000L;
  private static final double IMPROVEMENT_RATIO = 0.85;

  /** After this many trials without improvement, HotSpot is assumed to have compiled it. */
  private static final int STALLS_TO_JUDGE = 3;

  private static final int MOST_MISSES_OF_A_LEADER = 4;

  private static final double PROMISING_RATIO = 1.5;

  private static final double DISTURBED_RATIO = 2;
  private static final long LONG_LEAD_NANOS = 100_000_000;

  private static final long SETTLING_NANOS = 300_000_000;
  private static final long LONGEST_WARM_UP = 1_000_000_000;

  /**
   * So many timings may be put down to code that HotSpot has thrown away, and is compiling again.
   */
  private static final int MOST_COLD_TIMINGS = 8;

  private final @Nullable Version version;
  private final long arrival;
  private final VerificationState verification = new VerificationState();
  private final Map<Miss, Long> misses = new EnumMap<>(Miss.class);
  private final double[] recent = {
    Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY
  };
  private volatile @Nullable WarmUp warmUp;
  private long firstChunk;
  private long chunks;
  private long nanos;
  private int timings;
  private long openNanos;
  private double openWork;
  private long lastChunk;
  private long lastTiming;
  private boolean hasLed;
  private double bestCost = Double.POSITIVE_INFINITY;
  private long bestTime;
  private double lastRatio = Double.POSITIVE_INFINITY;
  private int stalls;
  private int missesInARow;
  private long nextTrial;
  private long backOffUntil;

  public Candidate(@Nullable Version version, long arrival) {
    this.version = version;
    this.arrival = arrival;
    nextTrial = arrival;
    backOffUntil = arrival;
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
   * Time per statement instance: the least of the last timings, since noise only adds time. It is
   * infinite before the first.
   */
  public double cost() {
    return Math.min(recent[0], Math.min(recent[1], recent[2]));
  }

  public boolean isJudged() {
    return stalls >= STALLS_TO_JUDGE;
  }

  /** Whether HotSpot seems to have compiled it. */
  public boolean isWarm() {
    return stalls >= 2;
  }

  /** Whether it is a version that has neither run nor been given a {@link WarmUp}. */
  public boolean isCold() {
    return version != null && warmUp == null && chunks == 0;
  }

  public void warmUpBy(WarmUp started) {
    warmUp = started;
  }

  public boolean isWarmingUp(long now) {
    WarmUp running = warmUp;
    return running != null && !running.isOver(now);
  }

  /** Whether HotSpot may still be busy with it, so that the next version should wait. */
  public boolean isSettlingIn(long now) {
    return !hasBeenTried(SETTLING_NANOS, now) && !isWarm() && now - arrival < LONGEST_WARM_UP;
  }

  /** Whether its warm-up is over, or has already brought its cost below {@code goal}. */
  boolean isReady(double goal, long now) {
    WarmUp running = warmUp;
    return version == null
        || chunks > 0
        || (running != null && (running.cost() < goal || running.isOver(now)));
  }

  /**
   * Whether it is a version that may still win its first trials. Its cost is wasted unless it gets
   * them.
   */
  boolean isPromising() {
    return version != null
        && !isWarm()
        && missesInARow == 0
        && (timings < 2 || lastRatio < PROMISING_RATIO);
  }

  /**
   * Whether the next run should race it again.
   *
   * @param disturbed whether the scheduler ran, which takes a core from versions with threads
   */
  public boolean mayStillWin(boolean disturbed) {
    if (chunks == 0) {
      return disturbed && misses.isEmpty();
    }
    return (hasLed && nanos > LONG_LEAD_NANOS) || lastRatio < (disturbed ? DISTURBED_RATIO : 1);
  }

  /** Whether it has had its chance to win for this long. */
  public boolean hasBeenTried(long duration, long now) {
    return (chunks > 0 || !misses.isEmpty()) && now - firstChunk > duration;
  }

  boolean isNew() {
    return timings == 0 && missesInARow == 0;
  }

  /** Whether it is a version whose trials have begun, and that still gets faster. */
  boolean isWarming() {
    return version != null && timings > 0 && !isWarm() && missesInARow == 0;
  }

  boolean keepsMissing() {
    return missesInARow >= MOST_MISSES_OF_A_LEADER;
  }

  boolean isMidTiming(long now) {
    return openNanos > 0 && now - lastChunk < FRESH_NANOS;
  }

  double lastCost() {
    return recent[Math.floorMod(timings - 1, recent.length)];
  }

  /**
   * The cost to beat. A last timing far above the recent best is one of code that HotSpot is
   * compiling again.
   */
  double costToBeat() {
    return Math.min(lastCost(), DRIFT * bestCost);
  }

  /** Its least cost of late. */
  double bestCost() {
    return bestCost;
  }

  /** Only a leader runs for long enough to show that its best time no longer holds. */
  void forgetOldBest(long now) {
    if (now - bestTime > BEST_KEPT_NANOS) {
      bestCost = cost();
      bestTime = now;
    }
  }

  /** Whether its last timing ended after {@code time}, and lately. */
  boolean wasTimedSince(long time, long now) {
    return timings > 0 && lastTiming - time > 0 && now - lastTiming < FRESH_NANOS;
  }

  /** Its cost over the leader's, in its last trial. */
  double lastRatio() {
    return lastRatio;
  }

  void endTrial(double ratio) {
    lastRatio = ratio;
  }

  /** It is tried ever less often while it does not improve, but never dropped: it may be cold. */
  private void pause(long now) {
    nextTrial =
        now + (long) Math.min(FIRST_PAUSE * Math.pow(isJudged() ? 3 : 2, stalls), LONGEST_PAUSE);
  }

  /** It may have lost to noise, or in an odd phase of the program, so it is soon tried again. */
  void loseLead(double ratio, long now) {
    stalls = 0;
    hasLed = true;
    lastRatio = ratio;
    pause(now);
  }

  boolean mayRun(long now) {
    return now - backOffUntil >= 0;
  }

  boolean isDue(long now) {
    return mayRun(now) && now - nextTrial >= 0;
  }

  /** Returns whether the chunk has completed a timing. */
  boolean record(long elapsed, double work, long now) {
    firstChunk = chunks++ == 0 ? now : firstChunk;
    nanos += elapsed;
    missesInARow = 0;
    boolean continues = now - elapsed - lastChunk < FRESH_NANOS;
    openNanos = (continues ? openNanos : 0) + Math.max(1, elapsed);
    openWork = (continues ? openWork : 0) + work;
    lastChunk = now;
    if (openNanos < TIMING_NANOS) {
      return false;
    }
    double cost = openNanos / openWork;
    if (now - nextTrial >= 0) {
      WarmUp warmed = warmUp;
      boolean isCold = warmed != null && cost > 3 * warmed.cost() && timings < MOST_COLD_TIMINGS;
      stalls =
          (isCold || cost < IMPROVEMENT_RATIO * cost()) && !isJudged()
              ? Math.min(stalls, 1)
              : stalls + 1;
      pause(now);
    }
    if (cost < NEAR_BEST_RATIO * bestCost) {
      bestCost = Math.min(cost, bestCost);
      bestTime = now;
    }
    recent[timings++ % recent.length] = cost;
    lastTiming = now;
    openNanos = 0;
    openWork = 0;
    return true;
  }

  /** Backs off for twice as long with each miss in a row. */
  void miss(Miss kind, long elapsed, long now) {
    firstChunk = chunks == 0 && misses.isEmpty() ? now : firstChunk;
    misses.put(kind, misses(kind) + 1);
    openNanos = 0;
    openWork = 0;
    backOffUntil = now + (long) Math.min(elapsed * 10 * Math.pow(2, missesInARow++), LONGEST_PAUSE);
  }
}
