package dev.afina.exec.workload;

import java.util.List;
import java.util.Optional;

/**
 * The [slurm] table of an afina.toml.
 *
 * @param time the limit of each job, in sbatch's notation
 * @param jobs how many nodes to ask for
 * @param options further words for sbatch
 */
public record SlurmOptions(
    Optional<String> partition,
    Optional<String> account,
    Optional<String> time,
    int jobs,
    List<String> options) {
  private static final int USUAL_JOBS = 2;
  private static final int MOST_JOBS = 64;

  public static final SlurmOptions DEFAULT =
      new SlurmOptions(Optional.empty(), Optional.empty(), Optional.empty(), USUAL_JOBS, List.of());

  /** From the {@code top} table of the file. */
  static SlurmOptions in(Section top) {
    return top.section("slurm").map(SlurmOptions::read).orElse(DEFAULT);
  }

  private static SlurmOptions read(Section slurm) {
    slurm.allowOnly(List.of("partition", "account", "time", "jobs", "options"));
    Optional<String> time = slurm.textOrNumber("time");
    if (time.filter(text -> !text.matches("(\\d+-)?\\d+(:\\d+){0,2}")).isPresent()) {
      throw slurm.fault("time", "must be minutes, or as \"01:30:00\" or \"2-00:00\"");
    }
    int jobs = slurm.number("jobs", 1, MOST_JOBS).orElse(USUAL_JOBS);
    List<String> options = slurm.texts("options");
    // squeue and scancel would not find such jobs.
    if (options.stream().anyMatch(word -> word.matches("-M.*|--clusters?(=.*)?"))) {
      throw slurm.fault("options", "may not name a cluster; set SLURM_CLUSTERS instead");
    }
    return new SlurmOptions(slurm.text("partition"), slurm.text("account"), time, jobs, options);
  }
}
