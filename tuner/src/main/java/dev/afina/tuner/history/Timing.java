package dev.afina.tuner.history;

import java.time.Instant;

/**
 * What a piece of code took in one run of its program.
 *
 * @param seconds of wall time, over all its calls
 * @param share of the run's time, from 0 to 1
 */
public record Timing(double seconds, double share, long calls, Instant measured) {
  /** The {@code calls} of code that was only sampled. */
  public static final long UNCOUNTED = -1;
}
