package dev.afina.tuner;

import dev.afina.exec.profile.Profile;
import dev.afina.exec.runner.BuildContext;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Run;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Chooses the threads that a compiled program is tuned for.
 *
 * @param wanted in each process, if the user has said so
 */
record ThreadChoice(Program program, OptionalInt wanted, int cores) {
  /** Samples the original, and fixes the threads of all later runs by what that shows. */
  Threading settle(Evaluator evaluator, OutputVerifier verifier, BuildContext build)
      throws IOException {
    verifier.useThreads(forProcesses(1));
    evaluator.leavePlacement(userPlacesThreads(build.environment()));
    verifier.originals().sample(program, build.environment());
    Profile profile = verifier.originals().profile();
    if (profile.threads() > 1 && program.hasOpenMp()) {
      evaluator.noteOriginalOpenMp();
    }
    Threading threading = forProcesses(profile.processes());
    verifier.useThreads(threading);
    return threading;
  }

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
    if (threading.processes() == 1) {
      return Optional.empty();
    }
    return Optional.of(
        "%d processes share the cores, so each gets %d of them"
            .formatted(threading.processes(), threading.threads()));
  }

  /** A version that wins beside idle cores can lose once they all share the memory bus. */
  Optional<String> warningOn(Threading threading) {
    int busy = threading.processes() * threading.threads();
    return Optional.of(
            "the run keeps only %d of %d cores busy; tune with the ranks of a real job, since a version that wins here can lose under the full load"
                .formatted(busy, cores))
        .filter(_ -> threading.processes() > 1 && 2 * busy <= cores);
  }

  private OptionalInt setForRuns() {
    return program.workload().runs().stream()
        .map(run -> run.environment().getOrDefault("OMP_NUM_THREADS", ""))
        .filter(count -> count.matches("[1-9]\\d{0,3}"))
        .mapToInt(Integer::parseInt)
        .min();
  }
}
