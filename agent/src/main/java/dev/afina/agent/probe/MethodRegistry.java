package dev.afina.agent.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the instrumented methods their ids. Copies of a class in several loaders share them. */
public final class MethodRegistry {
  /** The probes' tables have a fixed size, which lets the JIT drop their bounds checks. */
  static final int CAPACITY = 1 << 18;

  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> methods = new ArrayList<>();

  /** Assigns a new id if {@code method} has none yet. */
  public synchronized int idOf(String method) {
    Integer known = ids.get(method);
    if (known != null) {
      return known;
    }
    if (methods.size() == CAPACITY) {
      throw new IllegalStateException("the agent holds at most " + CAPACITY + " methods");
    }
    ids.put(method, methods.size());
    methods.add(method);
    return methods.size() - 1;
  }

  public synchronized int size() {
    return methods.size();
  }

  /** Indexed by id. */
  public synchronized List<String> methods() {
    return List.copyOf(methods);
  }
}
