package dev.afina.loops.search;

import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Build;
import dev.afina.ir.MissedReason;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Search;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Proposes the trials for one set of nests, until nothing is left to try or only the time to check
 * and confirm remains.
 */
final class NestSearch {
  /** A nest that has fallen below this share of the tuned run is searched no further. */
  private static final double WORTH_SEARCHING = 0.015;

  /** The user hears of a gain that is this many times the last one announced. */
  private static final double NEWS = 1.1;

  /** A trial that is ready waits for others to be computed for about this long, or a build. */
  private static final double BATCHING_SECONDS = 0.5;

  /** What the search spends its time on. */
  enum Phase {
    /** Plans of different shapes. */
    OPENING,
    /** The sizes and factors of the leading plan. */
    REFINING,
    /** More timings of leaders that are close. */
    SETTLING
  }

  private final LoopContext loops;
  private final HotNests nests;
  private final Profile profile;
  private final BudgetPlanner planner;
  private final Deque<ProbeTrial> retries = new ArrayDeque<>();
  private OptionalDouble askedAt = OptionalDouble.empty();
  private double spentSeconds;
  private double lastBuildSeconds;
  private double lastTrialSeconds;
  private double announcedGain = 1;

  NestSearch(LoopContext loops, HotNests nests, Profile profile) {
    this.loops = loops;
    this.nests = nests;
    this.profile = profile;
    planner = loops.planner();
  }

  HotNests nests() {
    return nests;
  }

  Profile profile() {
    return profile;
  }

  /** The time that its trials have taken, with their plans and builds. */
  double spentSeconds() {
    askedAt.ifPresent(start -> spentSeconds += planner.now() - start);
    askedAt = OptionalDouble.empty();
    return spentSeconds;
  }

  NoWinner whyNone() {
    return nests.all().stream().anyMatch(HotNest::hasTriedAny) || window() > profile.seconds()
        ? NoWinner.noneFaster()
        : NoWinner.outOfTime("try a candidate");
  }

  /** Starts afresh with the time that is left, now that a winner is gone. */
  void restart() {
    askedAt = OptionalDouble.empty();
    spentSeconds = 0;
    retries.clear();
  }

  /** As many trials as can be built together, unless their plans are slow to compute. */
  List<ProbeTrial> next() throws IOException {
    Phase phase = phase();
    double start = planner.now();
    double deadline = start + Math.max(BATCHING_SECONDS, lastBuildSeconds);
    int most = loops.search().runner().lanes() * loops.program().buildsAtOnce();
    List<ProbeTrial> trials = new ArrayList<>();
    while (trials.isEmpty()
        ? hasTimeForATrial()
        : trials.size() < most && planner.now() < deadline) {
      ProbeTrial trial = retries.isEmpty() ? freshTrial(phase) : retries.remove();
      if (trial.versions().isEmpty()) {
        break;
      }
      trials.add(trial);
    }
    if (trials.isEmpty() || window() <= lastTrialSeconds) {
      return List.of();
    }
    askedAt = OptionalDouble.of(start);
    lastBuildSeconds = 0;
    return trials;
  }

  private boolean hasTimeForATrial() {
    // The last trial is for the floors.
    return window() > 2 * (lastBuildSeconds + lastTrialSeconds);
  }

  double window() {
    return planner.searchSeconds(nests.predictedShare(), isExploring());
  }

  private boolean isExploring() {
    return searched().anyMatch(HotNest::hasUntriedShapes);
  }

  private Stream<HotNest> searched() {
    double least = WORTH_SEARCHING * nests.predictedShare();
    return nests.all().stream().filter(nest -> nest.shareWith(nest.fastest()) >= least);
  }

  private Phase phase() {
    double spent = spentSeconds() / (spentSeconds + window());
    if (spent < 0.55 || (isExploring() && nests.predictedShare() > BudgetPlanner.MODEST_SHARE)) {
      return Phase.OPENING;
    }
    return spent < 0.8 ? Phase.REFINING : Phase.SETTLING;
  }

  private ProbeTrial freshTrial(Phase phase) {
    Map<HotNest, NestVersion> versions = new LinkedHashMap<>();
    for (HotNest nest : searched().toList()) {
      nest.next(phase, this::hasTimeForATrial).ifPresent(version -> versions.put(nest, version));
    }
    return new ProbeTrial(loops, nests, versions);
  }

  void tell(ProbeTrial trial, Search.Measurement measurement) throws IOException {
    if (measurement instanceof Search.Ran ran) {
      trial.compiledIn(ran.buildSeconds());
      lastBuildSeconds = Math.max(lastBuildSeconds, ran.buildSeconds());
      judge(trial, ProbedRun.of(ran.outcome()), ran.cutShort());
    } else if (measurement instanceof Search.NotBuilt notBuilt) {
      trial.compiledIn(notBuilt.seconds());
      blameForBuild(trial, notBuilt.failure());
    }
  }

  private void blameForBuild(ProbeTrial trial, Build.Failed failed) {
    if (trial.versions().size() > 1) {
      retries.addAll(trial.retries(List.copyOf(trial.versions().keySet())));
    } else {
      trial
          .versions()
          .forEach((nest, version) ->
              drop(nest, version, MissedReason.CANDIDATE_NOT_BUILT, failed.cause()));
    }
  }

  private void judge(ProbeTrial trial, ProbedRun run, boolean cutShort) {
    Ending ending = run.outcome().ending();
    List<HotNest> undecided = new ArrayList<>();
    trial
        .versions()
        .forEach((nest, version) -> {
          switch (trial.judge(nest, run, profile.run().outcome())) {
            case ProbeTrial.Timed timed ->
                nest.timed(version, timed.seconds(), run.secondsByRun(nest.nest()));
            case ProbeTrial.Lost lost -> nest.lost(version, lost.seconds());
            case ProbeTrial.Undecided _ -> undecided.add(nest);
            case ProbeTrial.Broke _ when cutShort -> {}
            case ProbeTrial.Broke _ ->
                drop(
                    nest,
                    version,
                    MissedReason.CANDIDATE_FAILED,
                    ending.succeeded() ? "took another path" : ending.phrase());
          }
        });
    retries.addAll(trial.retries(undecided));
    lastTrialSeconds =
        Math.min(run.outcome().seconds(), nests.predictedShare() * profile.seconds());
    announceGain();
  }

  private void drop(HotNest nest, NestVersion version, MissedReason missed, String cause) {
    loops.report(nest.nest().reason(missed, version.description(), cause));
    nest.drop(version);
  }

  private void announceGain() {
    double gain = 1 / nests.predictedShare();
    if (gain >= NEWS * announcedGain) {
      announcedGain = gain;
      loops
          .progress()
          .step(
              String.format(
                  Locale.ROOT, "trying candidates; the best so far promises %.1fx", gain));
    }
  }

  /** What the trials of floors may take. They may use up what the confirmation can do without. */
  double closingWindow() {
    return Math.max(window(), planner.closingSeconds(nests.predictedShare()));
  }

  /**
   * The trial of the winners under a higher {@code floor}, if any has one and there is time. The
   * search itself uses the lowest, since this workload may consist of many small runs.
   */
  List<ProbeTrial> above(Floor floor) {
    Map<HotNest, NestVersion> versions = new LinkedHashMap<>();
    if (closingWindow() > lastBuildSeconds + lastTrialSeconds) {
      nests
          .winners()
          .keySet()
          .forEach(
              nest -> nest.winnerAbove(floor).ifPresent(guarded -> versions.put(nest, guarded)));
    }
    return versions.isEmpty() ? List.of() : List.of(new ProbeTrial(loops, nests, versions));
  }

  /** Gives each winner that floor, if it has kept its speed. */
  void tellAbove(ProbeTrial trial, Search.Measurement measurement) throws IOException {
    if (measurement instanceof Search.Ran ran) {
      ProbedRun run = ProbedRun.of(ran.outcome());
      trial
          .versions()
          .forEach((nest, guarded) -> {
            if (trial.judge(nest, run, profile.run().outcome()) instanceof ProbeTrial.Timed timed) {
              nest.timedAbove(guarded, timed.seconds());
            }
          });
    }
  }
}
