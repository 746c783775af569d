package dev.afina.agent.setup;

/** The agent's threads. The program neither waits for them nor counts them among its own. */
public final class Threads {
  private Threads() {}

  public static Thread start(String name, Runnable job) {
    Thread thread = new Thread(rootGroup(), job, name, 0, false);
    thread.setDaemon(true);
    thread.start();
    return thread;
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    return root;
  }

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

  /** A box may hold elements that the chunk does not write, and another thread does. */
  public static boolean isSingleThreaded() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[root.activeCount() + 1];
    int count = root.enumerate(threads);
    for (int index = 0; index < count; index++) {
      ThreadGroup group = threads[index].getThreadGroup();
      boolean ofTheJvm =
          group == null || group.equals(root) || group.getName().equals("InnocuousThreadGroup");
      if (!ofTheJvm && !threads[index].equals(Thread.currentThread())) {
        return false;
      }
    }
    return count < threads.length;
  }
}
