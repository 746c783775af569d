package dev.afina.exec.trial;

/**
 * One pass through the workload's runs with one configuration.
 *
 * @param keepsOutput whether the outcome holds what the runs printed and wrote
 * @param sampled whether it holds their profile
 */
public record Trial(
    Configuration configuration, double limitSeconds, boolean keepsOutput, boolean sampled) {
  /** The variable that names an empty folder, where probes leave their records. */
  public static final String RECORDS_VARIABLE = "AFINA_RECORDS";

  /**
   * A file of this name in that folder says that the trial is decided, and needs no further run.
   */
  public static final String DECIDED_FILE = "decided";
}
