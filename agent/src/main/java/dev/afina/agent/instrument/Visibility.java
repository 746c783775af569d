package dev.afina.agent.instrument;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Knows the class loaders whose classes can call the agent's. */
public final class Visibility {
  private final Map<ClassLoader, Boolean> seesAgent =
      Collections.synchronizedMap(new WeakHashMap<>());

  /** No lock is held while the loader is asked, since it may hold its own and wait for ours. */
  public boolean reaches(ClassLoader loader) {
    Boolean sees = seesAgent.get(loader);
    if (sees == null) {
      try {
        sees = Class.forName(Visibility.class.getName(), false, loader) == Visibility.class;
      } catch (ClassNotFoundException | LinkageError hidden) {
        sees = false;
      }
      seesAgent.put(loader, sees);
    }
    return sees;
  }
}
