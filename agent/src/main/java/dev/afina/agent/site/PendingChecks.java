package dev.afina.agent.site;

import dev.afina.agent.chunk.ShadowRun;
import dev.afina.agent.race.Candidate;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The checks that are under way in all loops, at most one for each thread. */
public final class PendingChecks {
  private final Map<Thread, PendingCheck> byThread = new ConcurrentHashMap<>();

  void begin(PendingCheck check) {
    byThread.put(check.thread(), check);
  }

  @SuppressWarnings("ReferenceEquality") // Linking a record's equals takes many milliseconds.
  void end(PendingCheck check) {
    if (byThread.get(check.thread()) == check) {
      byThread.remove(check.thread());
    }
  }

  /** During a check, inner loops must run unchanged, since they compute the reference result. */
  boolean isOnThisThread() {
    return !byThread.isEmpty() && byThread.containsKey(Thread.currentThread());
  }

  /** Drops the checks whose original has not finished in time, and frees their copies. */
  public void expire(long now) {
    for (PendingCheck check : byThread.values()) {
      if (now - check.deadline() >= 0) {
        check.shadow().clear();
        end(check);
      }
    }
  }

  /**
   * A chunk that a version has run on copies, and that the original is now running in place.
   *
   * @param shadow soft, so that the program can have the memory if it needs it
   * @param stableSince from the nest's {@link ProbeSwitch}, since a disabled probe misses the end
   * @param start when the version was given the chunk
   * @param originalStart when the original was given the chunk
   */
  record PendingCheck(
      Thread thread,
      Candidate candidate,
      SoftReference<ShadowRun> shadow,
      int until,
      long iterations,
      double work,
      long stableSince,
      long start,
      long originalStart) {
    private static final long MIN_TIMEOUT = 2_000_000_000;

    /** The original may be this many times slower than the version. */
    private static final long MAX_SLOWDOWN = 100;

    long deadline() {
      return originalStart + MIN_TIMEOUT + MAX_SLOWDOWN * (originalStart - start);
    }

    /** Whether this visit is surely the first in which its thread is at the chunk's end. */
    boolean endsAt(int counter, ProbeSwitch probeSwitch, long now) {
      return counter == until
          && thread.equals(Thread.currentThread())
          && stableSince == probeSwitch.stableSince()
          && now - deadline() < 0;
    }
  }
}
