package dev.afina.agent.site;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The checks that are under way in all loops, at most one for each thread. */
public final class PendingChecks {
  private final Map<Thread, PendingCheck> byThread = new ConcurrentHashMap<>();

  void begin(PendingCheck check) {
    byThread.put(check.thread(), check);
  }

  @SuppressWarnings("ReferenceEquality") // Linking a record's equals takes many milliseconds.
  void end(PendingCheck check) {
    if (byThread.get(check.thread()) == check) {
      byThread.remove(check.thread());
    }
  }

  /** Then the loops inside it must run as they are written, or they would be no reference. */
  boolean isOnThisThread() {
    return !byThread.isEmpty() && byThread.containsKey(Thread.currentThread());
  }

  /** Gives up those whose original has not come back, and frees their copies. */
  public void expire(long now) {
    for (PendingCheck check : byThread.values()) {
      if (now - check.deadline() >= 0) {
        check.shadow().clear();
        end(check);
      }
    }
  }
}
