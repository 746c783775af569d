package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Build;
import dev.afina.build.Flavour;
import dev.afina.build.Variant;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.ir.MissedReason;
import dev.afina.tuner.compare.Comparison;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Compares winners with the original, bit for bit, in builds without FMA contraction and on several
 * threads. What each hot nest wrote is compared by its hash, since a program may print little.
 * Reassociated winners give other bits, and are compared by {@link Sums} within a tolerance.
 */
final class Check {
  private static final int LEAST_THREADS = 2;

  /** The profile's clocks ran fast. These crawl, so even a rate that was rounded to 0 changes. */
  private static final double SLOW_CLOCK_RATE = 0.02;

  private static final int RUNS_UNTIL_HUNG = 4;
  private static final double HANG_SLACK_SECONDS = 5;

  private final Lab lab;
  private final List<ProbedNest> nests;
  private final BudgetPlanner timetable;
  private final Threading threading;
  private final Trial originalTrial;
  private final Observation original;
  private final Variation variation;
  private Optional<Observation> secondOriginal = Optional.empty();
  private Optional<Outcome> freshOriginal = Optional.empty();

  /** Runs the original, before the search ends, so that the cost of a check is known. */
  Check(
      Lab lab,
      Profile profile,
      List<ProbedNest> nests,
      Variant unchanged,
      Threading timed,
      BudgetPlanner timetable)
      throws IOException {
    this.lab = lab;
    this.nests = nests;
    this.timetable = timetable;
    variation = new Variation(lab, profile, timed, timetable);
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
    return lab.trial(build, threading.unbound(), timetable.remaining())
        .keepingOutput()
        .setting(lab.mayReassociate() ? Sums.wantedFor(nests) : Map.of());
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

  /** How close the results must be with {@code candidates} in the program. */
  Tolerance toleranceFor(Collection<Candidate> candidates) {
    return lab.mayReassociate() && candidates.stream().anyMatch(Candidate::reassociated)
        ? Sums.toleranceOf(nests)
        : Tolerance.EXACT;
  }

  /** What a run without a fault has shown, as a sentence. */
  String verified(Tolerance tolerance) {
    boolean hashed = nests.stream().anyMatch(nest -> original.of(nest).hash() != 0);
    String results =
        (hashed ? "all that the hot nests wrote, the output" : "the output")
            + (variation.comparison().maskedCount() > 0
                ? " (but for what varies by itself, such as times)"
                : "")
            + " and the exit status are the same";
    return tolerance.isExact()
        ? results + ", bit for bit, with -ffp-contract=off"
        : "the winner is reassociated, so its last bits may differ; "
            + results
            + ", reals within a relative tolerance of "
            + tolerance.phrase()
            + " and integers exactly, with -ffp-contract=off";
  }

  /** A run of the real original that the last comparison needed, and a confirmation can count. */
  Optional<Outcome> freshOriginal() {
    return freshOriginal;
  }

  /** Runs a checking build of some winners. */
  Observation run(Build build) throws IOException {
    freshOriginal = Optional.empty();
    double hung = RUNS_UNTIL_HUNG * original.outcome().seconds() + HANG_SLACK_SECONDS;
    double limit = Math.min(hung, timetable.remaining());
    Observation run = lab.observe(trial(made(build)).within(limit));
    if (run.outcome().ranOutOfTime() && limit < hung) {
      throw NoWinner.outOfTime("check the results");
    }
    return run;
  }

  /** How the results of {@code run} differ from the original's. */
  Optional<String> fault(Observation run, Tolerance tolerance) throws IOException {
    Optional<String> fault = faultBesideOutput(run, tolerance);
    return fault.isPresent()
        ? fault
        : outputDifference(run, tolerance)
            .map(difference ->
                difference + ". If that line is no result, match it with `ignore` in afina.toml");
  }

  private Optional<String> faultBesideOutput(Observation run, Tolerance tolerance) {
    if (!run.outcome().endings().equals(original.outcome().endings())) {
      return Optional.of("the program " + run.outcome().ending().phrase());
    }
    return nests.stream()
        .filter(nest -> !agree(original.of(nest), run.of(nest), tolerance))
        .min(Comparator.comparingLong(nest -> original.of(nest).firstEntry()))
        .map(nest ->
            "the nest at "
                + lab.placeOf(nest)
                + (tolerance.isExact()
                    ? " wrote other bits"
                    : " wrote other values, beyond the tolerance of " + tolerance.phrase()));
  }

  private static boolean agree(Reading expected, Reading actual, Tolerance tolerance) {
    return expected.hash() == actual.hash()
        || (!tolerance.isExact() && expected.sums().accept(actual.sums(), tolerance));
  }

  /** Drops the first of {@code winners} that is wrong alone, given that together they are. */
  void dropCulprit(HotNests hotNests, Map<HotNest, Candidate> winners, String fault)
      throws IOException {
    requireDeterministic(toleranceFor(winners.values()));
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
              : fault(
                  run(lab.build(alone, timetable.remaining())), toleranceFor(List.of(candidate)));
      if (found.isPresent()) {
        lab.report(
            suspect
                .nest()
                .reason(MissedReason.CANDIDATE_WRONG, candidate.description(), found.get()));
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

  void requireDeterministic(Tolerance tolerance) throws IOException {
    Optional<String> fault = faultBesideOutput(secondOriginal(), tolerance);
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
  private Optional<String> outputDifference(Observation run, Tolerance tolerance)
      throws IOException {
    Comparison comparison = variation.comparison();
    boolean triedSlowClocks = false;
    while (true) {
      Optional<String> difference =
          comparison.difference(original.outcome(), run.outcome(), tolerance);
      if (difference.isEmpty()) {
        return difference;
      }
      if (variation.isUnexplored() || (triedSlowClocks && variation.mayRunAgain())) {
        freshOriginal = Optional.of(variation.learnFromFreshRun());
      } else if (!triedSlowClocks) {
        triedSlowClocks = true;
        comparison.learn(original.outcome(), secondOriginal().outcome());
      } else {
        return difference;
      }
    }
  }
}
