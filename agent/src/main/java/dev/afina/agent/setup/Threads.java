package dev.afina.agent.setup;

import java.util.ArrayList;
import java.util.List;

/** Starts the agent's threads, which the program neither waits for nor counts as its own. */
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

  /** Waits on a thread of the program, and preserves its interrupt and its permit to park. */
  @SuppressWarnings("ThreadPriorityCheck") // A join would consume the program's interrupt.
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

  /** Whether this is the program's only thread. If not, a rollback could undo another's write. */
  public static boolean isSingleThreaded() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[root.activeCount() + 1];
    int count = root.enumerate(threads);
    for (int index = 0; index < count; index++) {
      if (isThePrograms(threads[index], root) && !threads[index].equals(Thread.currentThread())) {
        return false;
      }
    }
    return count < threads.length;
  }

  public static List<Thread> runningInTheProgram() {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[root.activeCount()];
    List<Thread> running = new ArrayList<>();
    for (int index = root.enumerate(threads) - 1; index >= 0; index--) {
      if (isThePrograms(threads[index], root)
          && threads[index].getState() == Thread.State.RUNNABLE) {
        running.add(threads[index]);
      }
    }
    return running;
  }

  private static boolean isThePrograms(Thread thread, ThreadGroup root) {
    ThreadGroup group = thread.getThreadGroup();
    return group != null && !group.equals(root) && !group.getName().equals("InnocuousThreadGroup");
  }
}
