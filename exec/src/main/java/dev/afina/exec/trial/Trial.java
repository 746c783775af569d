package dev.afina.exec.trial;

import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.workload.Run;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One pass through a workload's runs with one build, as plain data that can be sent elsewhere.
 *
 * @param files the inputs and the build
 * @param root the user's folder that the runs' directories are relative to
 * @param environment what is set for every run, over the run's own settings
 * @param keepsOutput whether the outcome holds what the runs printed and wrote
 */
public record Trial(
    Snapshot files,
    String root,
    List<Run> runs,
    Map<String, String> environment,
    double limitSeconds,
    boolean keepsOutput) {

  /** The variable that names an empty folder, where instruments leave their records. */
  public static final String RECORDS_VARIABLE = "AFINA_RECORDS";

  /**
   * A file of this name in that folder says that the trial is decided, and needs no further run.
   */
  public static final String DECIDED_FILE = "decided";

  public Trial {
    runs = List.copyOf(runs);
    environment = Map.copyOf(environment);
  }

  public Trial within(double seconds) {
    return new Trial(files, root, runs, environment, seconds, keepsOutput);
  }

  public Trial keepingOutput() {
    return new Trial(files, root, runs, environment, limitSeconds, true);
  }

  public Trial setting(Map<String, String> variables) {
    Map<String, String> merged = new HashMap<>(environment);
    merged.putAll(variables);
    return new Trial(files, root, runs, merged, limitSeconds, keepsOutput);
  }
}
