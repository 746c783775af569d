package dev.afina.source.tune;

import static java.util.Objects.requireNonNull;

import dev.afina.core.compare.Comparison;
import dev.afina.core.process.Ending;
import dev.afina.core.result.Verdict;
import dev.afina.core.scratch.Snapshot;
import dev.afina.core.trial.Threading;
import dev.afina.core.trial.Trial;
import dev.afina.source.build.Build;
import dev.afina.source.build.Flavour;
import dev.afina.source.build.Variant;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compares winners with the original, bit for bit, in builds without FMA contraction and on several
 * threads. What each hot nest wrote is compared by its hash, since a program may print little.
 */
final class Check {
  private static final int LEAST_THREADS = 2;

  /** The profile's clocks ran fast. These crawl, so even a rate that was rounded to 0 changes. */
  private static final double SLOW_CLOCK_RATE = 0.02;

  private static final int RUNS_UNTIL_HUNG = 4;
  private static final double HANG_SLACK_SECONDS = 5;

  private final Lab lab;
  private final List<ProbedNest> nests;
  private final Timetable timetable;
  private final Threading threading;
  private final Trial originalTrial;
  private final Observation original;
  private Optional<Observation> secondOriginal = Optional.empty();

  /** Runs the original, before the search, so that the cost of a check is known. */
  Check(Lab lab, List<ProbedNest> nests, Variant unchanged, Threading timed, Timetable timetable)
      throws IOException {
    this.lab = lab;
    this.nests = nests;
    this.timetable = timetable;
    threading = timed.withThreads(Math.max(LEAST_THREADS, timed.threads()));
    originalTrial = trial(made(lab.build(unchanged, timetable.remaining())));
    original = observeOriginal(originalTrial);
    timetable.noteCheckingRun(original.outcome().seconds());
  }

  /** The files of a build that only the budget should have been able to stop. */
  static Snapshot made(Build build) {
    return switch (build) {
      case Build.Made made -> made.files();
      case Build.Failed failed when failed.ending().equals(Ending.OUT_OF_TIME) ->
          throw NoWinner.outOfTime("check the results");
      case Build.Failed failed ->
          throw new NoWinner(Verdict.NO_GAIN, "a build for the check failed: " + failed.cause());
    };
  }

  private Trial trial(Snapshot build) {
    return lab.trial(build, threading.unbound(), timetable.remaining()).keepingOutput();
  }

  private Observation observeOriginal(Trial trial) throws IOException {
    Observation run = lab.observe(trial.within(timetable.remaining()));
    if (run.outcome().ranOutOfTime()) {
      throw NoWinner.outOfTime("check the results");
    }
    if (!run.outcome().ending().exited()) {
      throw new NoWinner(
          Verdict.NO_GAIN,
          "nothing can be checked, since the original "
              + run.outcome().ending().phrase()
              + " in the checking build");
    }
    return run;
  }

  int threads() {
    return threading.threads();
  }

  /** Whether there is more to compare than the output and the exit status. */
  boolean hashesNests() {
    return nests.stream().anyMatch(nest -> original.of(nest).hash() != 0);
  }

  /** Runs a checking build of some winners. */
  Observation run(Build build) throws IOException {
    double hung = RUNS_UNTIL_HUNG * original.outcome().seconds() + HANG_SLACK_SECONDS;
    double limit = Math.min(hung, timetable.remaining());
    Observation run = lab.observe(trial(made(build)).within(limit));
    if (run.outcome().ranOutOfTime() && limit < hung) {
      throw NoWinner.outOfTime("check the results");
    }
    return run;
  }

  /** How the nests or the exit status of {@code run} differ from the original's. */
  Optional<String> fault(Observation run) {
    if (!run.outcome().endings().equals(original.outcome().endings())) {
      return Optional.of("the program " + run.outcome().ending().phrase());
    }
    return nests.stream()
        .filter(nest -> run.of(nest).hash() != original.of(nest).hash())
        .min(Comparator.comparingLong(nest -> original.of(nest).firstEntry()))
        .map(nest -> "the nest at " + lab.placeOf(nest) + " wrote other bits");
  }

  /** Drops the first of {@code winners} that is wrong alone, given that together they are. */
  void dropCulprit(HotNests hotNests, Map<HotNest, Candidate> winners, String fault)
      throws IOException {
    requireDeterministic();
    Deque<HotNest> suspects =
        new ArrayDeque<>(
            winners.keySet().stream()
                .sorted(Comparator.comparingLong(hot -> original.of(hot.nest()).firstEntry()))
                .toList());
    while (true) {
      HotNest suspect = suspects.remove();
      Candidate candidate = requireNonNull(winners.get(suspect));
      Variant alone = hotNests.probed(Flavour.CHECKING, Map.of(suspect, candidate));
      Optional<String> found =
          suspects.isEmpty()
              ? Optional.of(fault)
              : fault(run(lab.build(alone, timetable.remaining())));
      if (found.isPresent()) {
        lab.report(
            Setback.CANDIDATE_WRONG.about(suspect.nest(), candidate.description(), found.get()));
        suspect.dropWrong(candidate);
        return;
      }
    }
  }

  private Observation secondOriginal() throws IOException {
    if (secondOriginal.isEmpty()) {
      secondOriginal =
          Optional.of(observeOriginal(Lab.withSkewedClocks(originalTrial, SLOW_CLOCK_RATE)));
    }
    return secondOriginal.get();
  }

  void requireDeterministic() throws IOException {
    Optional<String> fault = fault(secondOriginal());
    if (fault.isPresent()) {
      throw new NoWinner(
          Verdict.NO_GAIN,
          "the program is not deterministic, so no candidate can be checked: in a second run of the"
              + " original, "
              + fault.get()
              + ". Does it seed from the clock, or read memory that it never set?");
    }
  }

  /** How the output of {@code run} differs from the original's, in what does not vary by itself. */
  Optional<String> outputDifference(Observation run, Comparison comparison) throws IOException {
    if (comparison.difference(original.outcome(), run.outcome()).isEmpty()) {
      return Optional.empty();
    }
    comparison.learn(original.outcome(), secondOriginal().outcome());
    return comparison.difference(original.outcome(), run.outcome());
  }
}
