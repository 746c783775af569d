package dev.afina.agent.instrument;

import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;

/** Knows the class loaders whose classes can call the agent's. */
public final class LoaderVisibility {
  private final Map<ClassLoader, Boolean> known = Collections.synchronizedMap(new WeakHashMap<>());

  /** No lock is held while the loader is asked, since it may hold its own and wait for ours. */
  public boolean seesAgent(ClassLoader loader) {
    Boolean sees = known.get(loader);
    if (sees == null) {
      try {
        sees =
            Class.forName(LoaderVisibility.class.getName(), false, loader)
                == LoaderVisibility.class;
      } catch (ClassNotFoundException | LinkageError hidden) {
        sees = false;
      }
      known.put(loader, sees);
    }
    return sees;
  }
}
