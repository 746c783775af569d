package dev.afina.exec.process;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;

/**
 * The launcher changes a few variables for the sake of Afina's own JVM, and keeps the user's values
 * under other names. The user's programs get them back.
 */
public final class UsersEnvironment {
  private static final String KEPT = "AFINA_KEPT_";

  private UsersEnvironment() {}

  /** An empty value stands for a variable that was not set. */
  public static void restore(Map<String, String> environment) {
    for (String name : List.copyOf(environment.keySet())) {
      if (name.startsWith(KEPT)) {
        String value = requireNonNull(environment.remove(name));
        environment.compute(
            name.substring(KEPT.length()), (_, _) -> value.isEmpty() ? null : value);
      }
    }
  }
}
