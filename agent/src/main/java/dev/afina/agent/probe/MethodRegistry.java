package dev.afina.agent.probe;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the instrumented methods. A class that several loaders define shares its numbers. */
public final class MethodRegistry {
  /** The probes' tables have a fixed size, which lets the JIT drop their bounds checks. */
  static final int CAPACITY = 1 << 18;

  private final Map<String, Integer> ids = new HashMap<>();
  private final List<String> methods = new ArrayList<>();

  /** The number of {@code method}, which is given one if it has none. */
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

  /** Each stands at its number. */
  public synchronized List<String> methods() {
    return List.copyOf(methods);
  }
}
