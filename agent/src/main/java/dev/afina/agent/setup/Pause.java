package dev.afina.agent.setup;

/** Lets a thread of the program wait a little, and keeps its interrupt and its permit to park. */
public final class Pause {
  private Pause() {}

  /** Ends early if {@code thread} does. */
  @SuppressWarnings("ThreadPriorityCheck") // A join would answer the program's interrupt.
  public static void join(Thread thread, long milliseconds) {
    if (Thread.currentThread().isInterrupted()) {
      Thread.yield();
      return;
    }
    try {
      thread.join(milliseconds);
    } catch (InterruptedException forTheProgram) {
      Thread.currentThread().interrupt();
    }
  }

  public static void sleep(long milliseconds) {
    join(Thread.currentThread(), milliseconds);
  }
}
