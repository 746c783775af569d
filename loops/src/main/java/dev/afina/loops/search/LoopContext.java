package dev.afina.loops.search;

import dev.afina.build.SourceProgram;
import dev.afina.exec.FilePaths;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Run;
import dev.afina.frontend.Directives;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.SearchContext;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/**
 * What the searches of loops share: the program's sources, its threads, and the way to name a nest.
 */
record LoopContext(SearchContext search, LoopOptions options) {
  SourceProgram program() {
    return (SourceProgram) search.program();
  }

  BudgetPlanner planner() {
    return search.planner();
  }

  Progress progress() {
    return search.progress();
  }

  /** The base with one edit to each of some nests. */
  Configuration edited(BuildMode mode, Map<ProbedNest, Edit> edits) {
    Map<Path, String> texts = new HashMap<>();
    edits.keySet().stream()
        .collect(Collectors.groupingBy(nest -> nest.source().path()))
        .forEach((path, nests) ->
            texts.put(
                path,
                nests.getFirst().source().file().edited(nests.stream().map(edits::get).toList())));
    Configuration edited = search.base().withSources(texts).withMode(mode);
    return mode == BuildMode.PLAIN
        ? edited
        : edited.withEnvironment(ProbeRecord.roomFor(edits.keySet()));
  }

  /** The threads for a workload that runs at least so many {@code processes} at once. */
  Threading threading(int processes) {
    int ranks = program().workload().runs().stream().mapToInt(Run::ranks).max().orElse(1);
    OptionalInt wanted = options.threads().isPresent() ? options.threads() : threadsSetForRuns();
    Threading threading =
        Threading.of(wanted, Math.max(ranks, processes), search.runner().host().cores());
    return hasOpenMp() ? threading : threading.withThreads(1);
  }

  /** Fixes the threads of all later runs, now that {@code profile} has shown the processes. */
  void settleThreads(Profile profile, boolean originalHasOpenMp) {
    Threading threading = threading(profile.run().processesAtOnce());
    search.verifier().useThreads(threading, originalHasOpenMp);
    if (!hasOpenMp()) {
      progress()
          .note(
              "the build has no OpenMP, so it is tuned for one thread; -fopenmp would allow more");
    } else if (threading.processes() > 1) {
      progress()
          .note(
              threading.processes()
                  + " processes share the cores, so each gets "
                  + threading.threads()
                  + " of them");
    }
  }

  private boolean hasOpenMp() {
    return program().sources().stream()
        .anyMatch(source -> source.directives() == Directives.OPEN_MP);
  }

  private OptionalInt threadsSetForRuns() {
    return program().workload().runs().stream()
        .map(run -> run.environment().getOrDefault("OMP_NUM_THREADS", ""))
        .filter(count -> count.matches("[1-9]\\d{0,3}"))
        .mapToInt(Integer::parseInt)
        .min();
  }

  void report(Reason reason) {
    Origin origin = reason.origin();
    progress()
        .reason(
            new Origin(fileOf(origin), origin.line(), origin.column()).toString(),
            reason.id(),
            program().inUsersTerms(reason.message()));
  }

  String fileOf(Origin origin) {
    Path file = Path.of(program().inUsersTerms(origin.file()));
    return FilePaths.relativeIfInside(options.directory(), file).toString();
  }
}
