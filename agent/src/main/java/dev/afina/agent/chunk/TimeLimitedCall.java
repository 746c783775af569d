package dev.afina.agent.chunk;

import dev.afina.agent.setup.Threads;
import org.jspecify.annotations.Nullable;

/** Calls a routine on a thread of its own, so that the program can go on if it never ends. */
final class TimeLimitedCall implements Runnable {
  private static final long WAIT_MILLISECONDS = 10;
  private static final long WAIT_NANOS = WAIT_MILLISECONDS * 1_000_000;

  private final Routine routine;
  private final Frame frame;
  private volatile boolean ended;
  private long nanos;
  private @Nullable Throwable failure;

  TimeLimitedCall(Routine routine, Frame frame) {
    this.routine = routine;
    this.frame = frame;
  }

  @Override
  public void run() {
    long start = System.nanoTime();
    try {
      routine.call(frame);
    } catch (RuntimeException | Error thrown) {
      failure = thrown;
    }
    nanos = System.nanoTime() - start;
    ended = true;
  }

  /** Returns false if the call outlasts the limit. Pauses of the whole JVM do not count. */
  boolean endsWithin(long limitNanos) {
    Thread thread = Threads.start("afina-check", this);
    long left = limitNanos;
    while (!ended && left > 0) {
      long start = System.nanoTime();
      Threads.join(thread, WAIT_MILLISECONDS);
      left -= Math.min(System.nanoTime() - start, WAIT_NANOS);
    }
    return ended;
  }

  long nanos() {
    return nanos;
  }

  @Nullable Throwable failure() {
    return failure;
  }
}
