package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.build.Build;
import dev.afina.build.Variant;
import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.ir.MissedReason;
import dev.afina.polyhedral.emit.Floor;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Runs heats until nothing is left to try, or only the time to check and confirm remains. Plans are
 * computed, built and timed in turns, so that a trial has the cores to itself.
 */
final class Search {
  /** A nest that has fallen below this share of the tuned run is searched no further. */
  private static final double WORTH_SEARCHING = 0.015;

  /** Against a hang outside the watched nests, which the probe runtime does not notice. */
  private static final int RUNS_UNTIL_HUNG = 3;

  private static final double HANG_SLACK_SECONDS = 5;

  /** The user hears of a gain that is this many times the last one announced. */
  private static final double NEWS = 1.1;

  /** The first heats get this share of the search's time, before the original is recorded. */
  private static final double FIRST_SHARE = 0.25;

  private static final double MOST_FIRST_SECONDS = 15;

  /** A candidate that is ready waits for others to be computed for about this long, or a build. */
  private static final double COMPANY_SECONDS = 0.5;

  private final Lab lab;
  private final HotNests nests;
  private final Profile profile;
  private final Threading threading;
  private final BudgetPlanner timetable;
  private final Deque<Heat> rematches = new ArrayDeque<>();
  private double spentSeconds;
  private double lastBuildSeconds;
  private double lastTrialSeconds;
  private double announcedGain = 1;

  Search(Lab lab, HotNests nests, Profile profile, Threading threading, BudgetPlanner timetable) {
    this.lab = lab;
    this.nests = nests;
    this.profile = profile;
    this.threading = threading;
    this.timetable = timetable;
  }

  /**
   * Runs the first heats, so that a first gain waits for nothing that only its check needs.
   *
   * @return whether there is a winner, or more to try
   */
  boolean open() throws IOException {
    boolean unfinished = runFor(Math.min(MOST_FIRST_SECONDS, FIRST_SHARE * window()));
    return unfinished || !nests.winners().isEmpty();
  }

  NoWinner withoutAWinner() {
    return nests.all().stream().anyMatch(HotNest::hasTriedAny) || window() > profile.seconds()
        ? NoWinner.noneFaster()
        : NoWinner.outOfTime("try a candidate");
  }

  void run() throws IOException {
    runFor(Double.POSITIVE_INFINITY);
  }

  /**
   * Gives each winner the highest floor under which it keeps its speed. The search itself uses the
   * lowest, since this workload may consist of many small runs.
   */
  void raiseFloors() throws IOException {
    for (Floor floor : List.of(Floor.SAFE, Floor.MIDDLE)) {
      Map<HotNest, Candidate> entrants = new LinkedHashMap<>();
      if (closingWindow() > 0) {
        nests
            .winners()
            .keySet()
            .forEach(
                nest -> nest.winnerAbove(floor).ifPresent(guarded -> entrants.put(nest, guarded)));
      }
      Heat heat = new Heat(entrants);
      if (!entrants.isEmpty()
          && lab.build(heat.variant(nests), timetable.buildLimit()) instanceof Build.Made made) {
        Observation trial =
            lab.observe(
                lab.trial(
                        made.files(),
                        threading.bound(),
                        Math.min(hungSeconds(), closingWindow() + lastTrialSeconds))
                    .setting(heat.watches()));
        entrants.forEach((nest, guarded) -> {
          if (heat.judge(nest, trial, profile.run().outcome()) instanceof Heat.Timed timed) {
            nest.timedAbove(guarded, timed.seconds());
          }
        });
      }
    }
  }

  private double closingWindow() {
    return Math.max(window(), timetable.closingSeconds(nests.predictedShare()));
  }

  private double hungSeconds() {
    return RUNS_UNTIL_HUNG * profile.seconds() + HANG_SLACK_SECONDS;
  }

  /** Starts afresh with the time that is left, now that a winner is gone. */
  void resume() throws IOException {
    spentSeconds = 0;
    rematches.clear();
    run();
  }

  /** Returns whether the search could go on. */
  private boolean runFor(double seconds) throws IOException {
    lab.progress().step("trying candidates");
    double end = spentSeconds + seconds;
    while (hasTimeForAHeat()) {
      if (spentSeconds >= end) {
        return true;
      }
      double start = timetable.now();
      int lanes = lab.venue().lanes();
      List<Heat> heats = draw(stage(), lanes);
      if (heats.isEmpty() || window() <= lastTrialSeconds) {
        break;
      }
      List<Build> builds = build(heats);
      for (int from = 0; from < heats.size() && window() > lastTrialSeconds; from += lanes) {
        int to = Math.min(from + lanes, heats.size());
        timeSideBySide(heats.subList(from, to), builds.subList(from, to));
      }
      spentSeconds += timetable.now() - start;
    }
    return false;
  }

  private boolean hasTimeForAHeat() {
    // The last heat is for the floors.
    return window() > 2 * (lastBuildSeconds + lastTrialSeconds);
  }

  private double window() {
    return timetable.searchSeconds(nests.predictedShare(), isExploring());
  }

  private boolean isExploring() {
    return searched().anyMatch(HotNest::hasUntriedShapes);
  }

  private Stream<HotNest> searched() {
    double least = WORTH_SEARCHING * nests.predictedShare();
    return nests.all().stream().filter(nest -> nest.shareWith(nest.fastest()) >= least);
  }

  private Stage stage() {
    return isExploring() && nests.predictedShare() > BudgetPlanner.MODEST_SHARE
        ? Stage.OPENING
        : Stage.after(spentSeconds / (spentSeconds + window()));
  }

  /** As many heats as can be built together, unless their plans are slow to compute. */
  private List<Heat> draw(Stage stage, int lanes) {
    List<Heat> heats = new ArrayList<>();
    double deadline = timetable.now() + Math.max(COMPANY_SECONDS, lastBuildSeconds);
    while (heats.isEmpty()
        || (heats.size() < lanes * lab.program().buildsAtOnce() && timetable.now() < deadline)) {
      Heat heat = rematches.isEmpty() ? freshHeat(stage) : rematches.remove();
      if (heat.entrants().isEmpty()) {
        break;
      }
      heats.add(heat);
    }
    return heats;
  }

  private Heat freshHeat(Stage stage) {
    Map<HotNest, Candidate> entrants = new LinkedHashMap<>();
    for (HotNest nest : searched().toList()) {
      nest.next(stage, this::hasTimeForAHeat).ifPresent(candidate -> entrants.put(nest, candidate));
    }
    return new Heat(entrants);
  }

  private List<Build> build(List<Heat> heats) throws IOException {
    double start = timetable.now();
    List<Variant> variants = heats.stream().map(heat -> heat.variant(nests)).toList();
    List<Build> builds =
        lab.venue().buildApart(variants, Math.min(window(), timetable.buildLimit()));
    double seconds = timetable.now() - start;
    for (int index = 0; index < heats.size(); index++) {
      heats
          .get(index)
          .compiledIn(builds.get(index) instanceof Build.Made made ? made.seconds() : seconds);
    }
    if (builds.stream().allMatch(Build.Made.class::isInstance)) {
      lastBuildSeconds = seconds;
      // Two builds are left at the end, one to check and one to confirm.
      timetable.noteTunedBuild(lastBuildSeconds * (lab.program().buildsAtOnce() > 1 ? 1 : 2));
    }
    return builds;
  }

  private void blameForBuild(Heat heat, Build.Failed failed) {
    if (heat.entrants().size() > 1) {
      rematches.addAll(heat.rematches(List.copyOf(heat.entrants().keySet())));
      return;
    }
    heat.entrants()
        .forEach((nest, candidate) -> {
          lab.report(
              nest.nest()
                  .reason(
                      MissedReason.CANDIDATE_NOT_BUILT, candidate.description(), failed.cause()));
          nest.drop(candidate);
        });
  }

  private void timeSideBySide(List<Heat> heats, List<Build> builds) throws IOException {
    double limit = Math.min(hungSeconds(), window());
    List<Heat> built = new ArrayList<>();
    List<Trial> trials = new ArrayList<>();
    for (int index = 0; index < heats.size(); index++) {
      Heat heat = heats.get(index);
      switch (builds.get(index)) {
        case Build.Made made -> {
          built.add(heat);
          trials.add(lab.trial(made.files(), threading.bound(), limit).setting(heat.watches()));
        }
        case Build.Failed failed -> blameForBuild(heat, failed);
      }
    }
    List<Observation> seen = lab.observeApart(trials);
    for (int index = 0; index < built.size(); index++) {
      judge(built.get(index), seen.get(index), limit < hungSeconds() || timetable.remaining() <= 0);
    }
  }

  private void judge(Heat heat, Observation trial, boolean wasShortOfTime) {
    boolean cutShort = trial.outcome().ranOutOfTime() && wasShortOfTime;
    List<HotNest> undecided = new ArrayList<>();
    heat.entrants()
        .forEach((nest, candidate) -> {
          switch (heat.judge(nest, trial, profile.run().outcome())) {
            case Heat.Timed timed ->
                nest.timed(candidate, timed.seconds(), trial.secondsByRun(nest.nest()));
            case Heat.Lost lost -> nest.lost(candidate, lost.seconds());
            case Heat.Undecided _ -> undecided.add(nest);
            case Heat.Broke _ when cutShort -> {}
            case Heat.Broke _ -> blameForRun(nest, candidate, trial);
          }
        });
    rematches.addAll(heat.rematches(undecided));
    lastTrialSeconds =
        Math.min(trial.outcome().seconds(), nests.predictedShare() * profile.seconds());
    announceGain();
  }

  private void announceGain() {
    double gain = 1 / nests.predictedShare();
    if (gain >= NEWS * announcedGain) {
      announcedGain = gain;
      lab.progress()
          .step(
              String.format(
                  Locale.ROOT, "trying candidates; the best so far promises %.1fx", gain));
    }
  }

  private void blameForRun(HotNest nest, Candidate candidate, Observation trial) {
    Ending ending = trial.outcome().ending();
    lab.report(
        nest.nest()
            .reason(
                MissedReason.CANDIDATE_FAILED,
                candidate.description(),
                ending.succeeded() ? "took another path" : ending.phrase()));
    nest.drop(candidate);
  }
}
