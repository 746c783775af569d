package dev.afina.exec.workload;

import java.util.List;
import java.util.Optional;

/**
 * The [slurm] table of an afina.toml.
 *
 * @param time the limit of each job, in sbatch's notation
 * @param jobs how many trials may run at once, each in a job of its own
 * @param nodes of each job, over which a run may spread its MPI ranks
 * @param options further words for sbatch
 */
public record SlurmOptions(
    Optional<String> partition,
    Optional<String> account,
    Optional<String> time,
    int jobs,
    int nodes,
    List<String> options) {
  private static final int USUAL_JOBS = 2;
  private static final int MOST_JOBS = 64;
  private static final int MOST_NODES = 1024;

  public static final SlurmOptions DEFAULT =
      new SlurmOptions(
          Optional.empty(), Optional.empty(), Optional.empty(), USUAL_JOBS, 1, List.of());

  /** From the {@code top} table of the file. */
  static SlurmOptions in(Section top) {
    return top.section("slurm").map(SlurmOptions::read).orElse(DEFAULT);
  }

  private static SlurmOptions read(Section slurm) {
    slurm.allowOnly(List.of("partition", "account", "time", "jobs", "nodes", "options"));
    Optional<String> time = slurm.textOrNumber("time");
    if (time.filter(text -> !text.matches("(\\d+-)?\\d+(:\\d+){0,2}")).isPresent()) {
      throw slurm.fault("time", "must be minutes, or as \"01:30:00\" or \"2-00:00\"");
    }
    int nodes = slurm.number("nodes", 1, MOST_NODES).orElse(1);
    int jobs = slurm.number("jobs", 1, MOST_JOBS).orElse(nodes > 1 ? 1 : USUAL_JOBS);
    List<String> options = slurm.texts("options");
    return new SlurmOptions(
        slurm.text("partition"), slurm.text("account"), time, jobs, nodes, options);
  }
}
