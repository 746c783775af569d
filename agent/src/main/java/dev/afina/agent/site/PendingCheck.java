package dev.afina.agent.site;

import dev.afina.agent.chunk.ShadowRun;
import dev.afina.agent.race.Candidate;
import java.lang.ref.SoftReference;

/**
 * A chunk that a version has run on copies, and that the original is now running in place.
 *
 * @param shadow which gives way if the program needs the memory
 * @param stableSince as the nest's {@link ProbeSwitch} had it, since the end is missed during a
 *     rest
 * @param start when the version was given the chunk
 * @param originalStart when the original was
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

  /** The original may be so many times slower than the version. */
  private static final long MAX_SLOWDOWN = 100;

  long deadline() {
    return originalStart + MIN_TIMEOUT + MAX_SLOWDOWN * (originalStart - start);
  }

  /** Whether this visit is the first time that its thread can have come to the chunk's end. */
  boolean endsAt(int counter, ProbeSwitch probeSwitch, long now) {
    return counter == until
        && thread.equals(Thread.currentThread())
        && stableSince == probeSwitch.stableSince()
        && now - deadline() < 0;
  }
}
