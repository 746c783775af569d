package dev.afina.agent.probe;

import java.util.Arrays;

/**
 * The call times of one method. It keeps a uniform sample of them (Vitter's algorithm R), since the
 * first calls would show only the interpreter.
 */
public final class CallTimes {
  private static final long[] NO_SAMPLES = {};

  private final int sampleSize;
  private long[] samples = NO_SAMPLES;
  private long calls;
  private long totalNanos;
  private long randomState = 1;

  CallTimes(int sampleSize) {
    this.sampleSize = sampleSize;
  }

  synchronized void add(long nanos) {
    long position = calls < sampleSize ? calls : randomBelow(calls + 1);
    if (position < sampleSize) {
      if (position == samples.length) {
        samples = Arrays.copyOf(samples, Math.min(sampleSize, 2 * samples.length + 4));
      }
      samples[(int) position] = nanos;
    }
    calls++;
    totalNanos += nanos;
  }

  /** Knuth's generator. One from the JDK would consume the program's own random numbers. */
  private long randomBelow(long limit) {
    randomState = randomState * 6364136223846793005L + 1442695040888963407L;
    return Math.multiplyHigh(randomState >>> 1, 2 * limit);
  }

  /** A snapshot, which running threads do not change. */
  public synchronized CallTimes copy() {
    CallTimes copy = new CallTimes(sampleSize);
    copy.samples = samples.clone();
    copy.calls = calls;
    copy.totalNanos = totalNanos;
    return copy;
  }

  /** Returns the samples so far, and resets all counts. */
  public synchronized long[] drain() {
    long[] drained = samples();
    calls = 0;
    totalNanos = 0;
    return drained;
  }

  public synchronized long calls() {
    return calls;
  }

  public synchronized long totalNanos() {
    return totalNanos;
  }

  public synchronized long[] samples() {
    return Arrays.copyOf(samples, (int) Math.min(calls, sampleSize));
  }
}
