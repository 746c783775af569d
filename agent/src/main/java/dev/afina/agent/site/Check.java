package dev.afina.agent.site;

import dev.afina.agent.chunk.Shadow;
import dev.afina.agent.race.Entrant;
import java.lang.ref.SoftReference;

/**
 * A chunk that a version has run on copies, and that the original is now running in place.
 *
 * @param shadow which gives way if the program needs the memory
 * @param settled as the nest's {@link Respite} had it, since the end is missed during a rest
 * @param start when the version was given the chunk
 * @param handOver when the original was
 */
record Check(
    Thread thread,
    Entrant entrant,
    SoftReference<Shadow> shadow,
    int until,
    long iterations,
    double work,
    long settled,
    long start,
    long handOver) {
  private static final long LEAST_PATIENCE = 2_000_000_000;

  /** The original may be so many times slower than the version. */
  private static final long SLOWER = 100;

  long deadline() {
    return handOver + LEAST_PATIENCE + SLOWER * (handOver - start);
  }

  /** Whether this visit is the first time that its thread can have come to the chunk's end. */
  boolean endsAt(int counter, Respite respite, long now) {
    return counter == until
        && thread.equals(Thread.currentThread())
        && settled == respite.settled()
        && now - deadline() < 0;
  }
}
