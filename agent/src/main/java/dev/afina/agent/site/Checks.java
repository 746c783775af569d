package dev.afina.agent.site;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The checks that are under way in all loops, at most one for each thread. */
public final class Checks {
  private final Map<Thread, Check> underWay = new ConcurrentHashMap<>();

  void begin(Check check) {
    underWay.put(check.thread(), check);
  }

  @SuppressWarnings("ReferenceEquality") // Linking a record's equals takes many milliseconds.
  void end(Check check) {
    if (underWay.get(check.thread()) == check) {
      underWay.remove(check.thread());
    }
  }

  /** Then the loops inside it must run as they are written, or they would be no reference. */
  boolean isOnThisThread() {
    return !underWay.isEmpty() && underWay.containsKey(Thread.currentThread());
  }

  /** Gives up those whose original has not come back, and frees their copies. */
  public void expire(long now) {
    for (Check check : underWay.values()) {
      if (now - check.deadline() >= 0) {
        check.shadow().clear();
        end(check);
      }
    }
  }
}
