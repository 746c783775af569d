package dev.afina.tuner.result;

import dev.afina.exec.Host;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the timings of a tuning depend on.
 *
 * @param threads in each process
 * @param tools the version of each
 * @param flags of each source file
 * @param build the shell line that builds the program once the result is applied
 */
public record Setting(
    Host machine,
    int threads,
    Map<String, String> tools,
    Map<String, List<String>> flags,
    String build) {

  public Setting {
    tools = Collections.unmodifiableMap(new TreeMap<>(tools));
    flags = Collections.unmodifiableMap(new TreeMap<>(flags));
  }
}
