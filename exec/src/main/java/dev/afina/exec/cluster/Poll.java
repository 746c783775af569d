package dev.afina.exec.cluster;

import java.util.concurrent.locks.LockSupport;

/** The pauses of one wait. They grow with it, since a whole cluster shares the file server. */
final class Poll {
  private static final long SHORTEST_NANOS = 20_000_000;
  private static final long LONGEST_NANOS = 1_000_000_000;
  private static final int PAUSES_IN_A_WAIT = 20;

  private final long start = System.nanoTime();

  void pause() {
    long waited = System.nanoTime() - start;
    LockSupport.parkNanos(Math.clamp(waited / PAUSES_IN_A_WAIT, SHORTEST_NANOS, LONGEST_NANOS));
  }
}
