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
}
