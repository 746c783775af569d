package dev.afina.tuner;

import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Run;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Chooses the threads that a compiled program is tuned for.
 *
 * @param wanted in each process, if the user has said so
 */
record ThreadChoice(Program program, OptionalInt wanted, int cores) {
  /** For a workload that runs at least so many {@code processes} at once. */
  Threading forProcesses(int processes) {
    int ranks = program.workload().runs().stream().mapToInt(Run::ranks).max().orElse(1);
    Threading threading =
        Threading.of(wanted.isPresent() ? wanted : setForRuns(), Math.max(ranks, processes), cores);
    return program.hasOpenMp() ? threading : threading.withThreads(1);
  }

  /** Whether the user says where threads run, in {@code environment} or for a run. */
  boolean userPlacesThreads(Map<String, String> environment) {
    return Threading.PLACEMENT_VARIABLES.stream()
        .anyMatch(name -> environment.containsKey(name) || program.workload().mentions(name));
  }

  /** What the user should know of that choice. */
  Optional<String> remarkOn(Threading threading) {
    if (!program.hasOpenMp()) {
      return Optional.of(
          "the build has no OpenMP, so it is tuned for one thread; -fopenmp would allow more");
    }
    return Optional.of(
            "%d processes share the cores, so each gets %d of them"
                .formatted(threading.processes(), threading.threads()))
        .filter(_ -> threading.processes() > 1);
  }

  private OptionalInt setForRuns() {
    return program.workload().runs().stream()
        .map(run -> run.environment().getOrDefault("OMP_NUM_THREADS", ""))
        .filter(count -> count.matches("[1-9]\\d{0,3}"))
        .mapToInt(Integer::parseInt)
        .min();
  }
}
