package dev.afina.exec.trial;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How each of the workload's runs is started.
 *
 * @param options put after the first word of its command, as those of a JVM are
 * @param environment set over the run's own
 * @param executablePath where the executable stands and is started, if not in the original's place
 * @param largestStack whether {@link #RAISE_STACK_LIMIT} comes first
 */
public record Launch(
    List<String> options,
    Map<String, String> environment,
    @Nullable String executablePath,
    boolean largestStack) {
  /** The shell line that lets the stack grow as far as the system allows. */
  public static final String RAISE_STACK_LIMIT = "ulimit -S -s \"$(ulimit -H -s)\"";

  public static final Launch USERS = new Launch(List.of(), Map.of(), null, false);

  public Launch {
    options = List.copyOf(options);
    environment = Map.copyOf(environment);
  }
}
