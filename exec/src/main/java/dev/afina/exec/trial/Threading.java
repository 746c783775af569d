package dev.afina.exec.trial;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

/**
 * How a workload's OpenMP threads share the machine.
 *
 * @param threads in each process
 * @param processes how many run at once, as MPI ranks do
 */
public record Threading(int threads, int processes) {
  public static final List<String> PLACEMENT_VARIABLES =
      List.of("OMP_PROC_BIND", "OMP_PLACES", "GOMP_CPU_AFFINITY", "KMP_AFFINITY");

  /**
   * The threads that were asked for, or one for each core, but no more than ranks have room for.
   */
  public static Threading of(OptionalInt wanted, int processes, int cores) {
    int room = Math.max(1, cores / processes);
    return new Threading(
        processes > 1 ? Math.min(room, wanted.orElse(room)) : wanted.orElse(room), processes);
  }

  public Threading withThreads(int count) {
    return new Threading(count, processes);
  }

  /** The settings that leave each thread free to move. */
  public Map<String, String> unbound() {
    Map<String, String> settings = new HashMap<>();
    settings.put("OMP_NUM_THREADS", Integer.toString(threads));
    settings.put("OMP_PROC_BIND", "false");
    if (threads > 1) {
      // Open MPI would hold all the threads of a rank on one core.
      settings.put("OMPI_MCA_hwloc_base_binding_policy", "none");
    }
    return settings;
  }

  /** The settings for timing. Processes that each bound their threads would pick the same cores. */
  public Map<String, String> bound() {
    Map<String, String> settings = unbound();
    if (processes == 1 && threads > 1) {
      settings.put("OMP_PROC_BIND", "spread");
      settings.put("OMP_PLACES", "cores");
    }
    return settings;
  }
}
