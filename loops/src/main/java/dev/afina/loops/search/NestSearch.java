package dev.afina.loops.search;

import dev.afina.build.Source;
import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Build;
import dev.afina.ir.MissedReason;
import dev.afina.loops.Workers;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Search;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Runs rounds of races. A round computes versions, deals them out to the builds that can be made at
 * once, and runs each build until all its versions are judged.
 */
final class NestSearch {
  /** A nest that has fallen below this share of the tuned run is searched no further. */
  private static final double WORTH_SEARCHING = 0.002;

  /** A build runs again only for nests of this share of the tuned run, unless runs are cheap. */
  private static final double WORTH_A_RUN = 0.1;

  /** The user hears of a gain that is this many times the last one announced. */
  private static final double NEWS = 1.1;

  /** A round compiles versions for this many times what its builds and runs cost anyway. */
  private static final double USEFUL_RATIO = 2.5;

  private static final double LEAST_ROUND_SECONDS = 1.5;
  private static final int FEW_NESTS = 4;

  /** To hash what a streaming nest wrote takes about this many times as long as to write it. */
  private static final double HASHING_RATIO = 4;

  /** Until this part of the search is over, plans of different shapes come first. */
  private static final double OPENING = 0.55;

  /** The most of the search's time that is kept for the final race. */
  private static final double MOST_FOR_FINAL = 0.25;

  /** A run waits this long for the races of small nests, or this part of the original's time. */
  private static final double PATIENCE_SECONDS = 4;

  private static final double PATIENCE_SHARE = 0.1;

  private final LoopContext loops;
  private final HotNests nests;
  private final BudgetPlanner planner;
  private final CompileCost cost;
  private final VersionScheduler scheduler;
  private final List<RaceBuild> builds = new ArrayList<>();
  private final double start;

  /** What the next trial should take to run the program, and what the last took beyond that. */
  private double trialSeconds;

  private double racingSeconds;
  private double snapshotSeconds;
  private double announcedGain = 1;
  private int trialCount;

  /** Whether no process of a run works on what another has left, so that it may be stopped. */
  private boolean mayStop;

  NestSearch(LoopContext loops, HotNests nests) {
    this.loops = loops;
    this.nests = nests;
    planner = loops.planner();
    cost = new CompileCost(planner.firstBuildSeconds() * hotPartOfSources());
    scheduler = new VersionScheduler(planner, cost);
    start = planner.now();
    trialSeconds = Math.min(loops.originalSeconds(), PATIENCE_SECONDS);
    mayStop = !loops.hasSeveralRuns();
  }

  /** Only the files with hot nests are compiled again. */
  private double hotPartOfSources() {
    Set<Path> hot =
        nests.all().stream().map(nest -> nest.nest().source().path()).collect(Collectors.toSet());
    List<Source> sources = loops.program().sources();
    ToDoubleFunction<Source> size = source -> source.file().text().length();
    return sources.stream().filter(source -> hot.contains(source.path())).mapToDouble(size).sum()
        / sources.stream().mapToDouble(size).sum();
  }

  NoWinner whyNone() {
    return nests.all().stream().anyMatch(HotNest::hasTriedAny) || window() > loops.originalSeconds()
        ? NoWinner.noneFaster()
        : NoWinner.outOfTime("try a candidate");
  }

  /** What trials may still take. */
  double window() {
    double predicted = nests.predictedShare();
    double hoping = planner.searchSeconds(predicted, isExploring());
    // A small gain that has stood for most of the search needs the time for its many runs.
    return nests.winners().isEmpty() || isOpening(hoping)
        ? hoping
        : planner.searchSeconds(predicted, false);
  }

  /** What the final race may take. A large gain is confirmed in the fewest runs. */
  double closingWindow() {
    double window = window();
    double predicted = nests.predictedShare();
    double most = planner.closingSeconds(predicted);
    return Math.max(window, predicted < BudgetPlanner.MODEST_SHARE ? most : (window + most) / 2);
  }

  private boolean isOpening(double window) {
    double spent = planner.now() - start;
    return spent < OPENING * (spent + window);
  }

  private boolean isExploring() {
    return worthSearching(nests.all()).stream().anyMatch(HotNest::hasUntriedShapes);
  }

  private List<HotNest> worthSearching(List<HotNest> among) {
    double least = WORTH_SEARCHING * nests.predictedShare();
    return among.stream()
        .filter(nest -> nest.isSearchable() && nest.shareWith(nest.fastest()) >= least)
        .toList();
  }

  /** What the smallest round takes. */
  double overhead() {
    return cost.fixedSeconds() + trialSeconds;
  }

  /** What the trials that were last asked for may take, given the time of the program. */
  double trialLimit(double baseSeconds) {
    return 3 * baseSeconds + 5 + snapshotSeconds;
  }

  /** The next trials among {@code searched}, or none if nothing is left to try or no time. */
  List<RaceTrial> next(List<HotNest> searched) throws IOException {
    retire(window());
    if (builds.isEmpty()) {
      startRound(worthSearching(searched));
    }
    return trials();
  }

  /**
   * The trials in which each winner meets the original again and gets its floor. Their build is
   * small, so the compiler treats the winner much as it will when it ships.
   */
  List<RaceTrial> nextFinal() throws IOException {
    retire(closingWindow());
    if (builds.isEmpty() && closingWindow() > finalSeconds()) {
      List<HotNest> winners =
          nests.winners().keySet().stream().filter(HotNest::needsFinal).toList();
      addBuild(Workers.map(winners, NestSearch::finalists).stream().flatMap(List::stream).toList());
    }
    return trials();
  }

  private static List<RaceBuild.Entrant> finalists(HotNest nest) {
    NestVersion winner = nest.winner();
    List<NestVersion> versions = new ArrayList<>(nest.openFinal());
    boolean alone = nest.calls().method() instanceof RaceMethod.WholeRuns;
    if (!nest.isFarAhead(winner) || (!versions.isEmpty() && !alone)) {
      versions.addFirst(winner);
    }
    return versions.stream().map(version -> new RaceBuild.Entrant(nest, version)).toList();
  }

  private double finalSeconds() {
    int codeSize = nests.winners().values().stream().mapToInt(NestVersion::codeSize).sum();
    return overhead() + racingSeconds / 2 + cost.secondsFor(3.0 * codeSize);
  }

  /** Takes out the builds that are done, or not worth another run. */
  private void retire(double window) {
    for (RaceBuild build : builds) {
      double share =
          build.pending().stream()
              .map(RaceBuild.Entrant::nest)
              .distinct()
              .mapToDouble(nest -> nest.shareWith(nest.fastest()))
              .sum();
      boolean worthIt =
          !build.isBuilt()
              || build.hasSuspects()
              || share >= WORTH_A_RUN * nests.predictedShare()
              || trialSeconds < Math.max(cost.fixedSeconds(), LEAST_ROUND_SECONDS);
      if (!worthIt || window <= 0) {
        build.abandon();
      }
    }
    builds.removeIf(RaceBuild::isDone);
  }

  private void startRound(List<HotNest> searched) throws IOException {
    double window = window();
    boolean isFirst = trialCount == 0;
    double kept =
        isFirst ? 0 : Math.min(finalSeconds(), MOST_FOR_FINAL * (planner.now() - start + window));
    double left = window - kept;
    if (left <= (isFirst ? 0 : overhead())) {
      return;
    }
    // For a few nests, the first round is small: it is to show how they are entered, and any gain.
    boolean isSmall = isFirst && searched.size() <= FEW_NESTS;
    int count =
        loops.search().runner().lanes()
            * (isSmall || left < overhead() + 2 * trialSeconds
                ? 1
                : loops.program().buildsAtOnce());
    double seconds =
        compilingSeconds(isSmall ? 0 : USEFUL_RATIO, left - count * (trialSeconds + racingSeconds));
    double deadline = planner.now() + left - (isFirst ? 0 : overhead());
    Map<HotNest, List<NestVersion>> versions =
        scheduler.next(
            searched,
            new VersionScheduler.Quota(
                seconds,
                count * cost.codeSizeFor(seconds),
                nest -> count * mostInABuild(nest, left / count),
                !isOpening(window)),
            () -> planner.now() < deadline);
    for (HotNest nest : searched) {
      nest.inDoubt()
          .ifPresent(rival -> versions.computeIfAbsent(nest, _ -> new ArrayList<>()).add(rival));
    }
    deal(versions, count).forEach(this::addBuild);
  }

  /** For the versions in each build of a round. Their plans may take as long again. */
  private double compilingSeconds(double ratio, double left) {
    double wanted = Math.max(LEAST_ROUND_SECONDS, ratio * overhead());
    double most = (left - cost.fixedSeconds()) / 2;
    boolean isLast = 2 * (most - wanted) < overhead();
    return Math.min(isLast ? most : wanted, (planner.buildLimit() - cost.fixedSeconds()) / 2);
  }

  /** Leaves room for a version that is in doubt. */
  private int mostInABuild(HotNest nest, double secondsLeft) {
    RaceMethod method = nest.calls().method();
    double each =
        method instanceof RaceMethod.Snapshots
            ? 2 * nest.originalSeconds() * nest.ratioOf(nest.fastest())
            : trialSeconds / method.challengers();
    double affordable = Math.min(secondsLeft / 2, 2 * USEFUL_RATIO * overhead()) / each;
    return Math.clamp((long) affordable, 1, RaceMethod.MOST_CHALLENGERS - 1);
  }

  /** Each version goes to the smallest of so many builds that has room for it. */
  private static List<List<RaceBuild.Entrant>> deal(
      Map<HotNest, List<NestVersion>> versions, int count) {
    List<List<RaceBuild.Entrant>> hands =
        Stream.<List<RaceBuild.Entrant>>generate(ArrayList::new).limit(count).toList();
    versions.forEach((nest, own) -> {
      for (NestVersion version : own) {
        hands.stream()
            .filter(hand ->
                hand.stream().filter(entrant -> entrant.nest().equals(nest)).count()
                    < RaceMethod.MOST_CHALLENGERS)
            .min(
                Comparator.comparingInt(
                    hand -> hand.stream().mapToInt(entrant -> entrant.version().codeSize()).sum()))
            .orElseThrow()
            .add(new RaceBuild.Entrant(nest, version));
      }
    });
    return hands;
  }

  private void addBuild(List<RaceBuild.Entrant> entrants) {
    if (!entrants.isEmpty()) {
      builds.add(new RaceBuild(loops, nests, entrants));
    }
  }

  private List<RaceTrial> trials() {
    List<RaceTrial> trials = new ArrayList<>();
    for (RaceBuild build : builds) {
      // Ranks that drop no version take the same turns, and so compete for memory as they will.
      trials.add(
          build.nextTrial(
              new RaceRules.Shared(
                  ++trialCount,
                  mayStop,
                  loops.threading().processes() == 1,
                  loops.hasSeveralRuns(),
                  Math.max(PATIENCE_SECONDS, PATIENCE_SHARE * loops.originalSeconds()))));
    }
    snapshotSeconds = trials.stream().mapToDouble(RaceTrial::snapshotSeconds).max().orElse(0);
    return trials;
  }

  void tell(RaceTrial trial, Search.Measurement measurement) throws IOException {
    RaceBuild build = trial.build();
    if (measurement instanceof Search.Ran ran) {
      if (build.noteBuilt(ran.buildSeconds())) {
        cost.note(build.codeSize(), ran.buildSeconds());
      }
      ProbedRun run = ProbedRun.of(ran.outcome());
      boolean stoppedTooMuch = run.stoppedEarly() && mayStop && run.hasProcessesInTurn();
      mayStop &= !run.hasProcessesInTurn();
      if (!stoppedTooMuch) {
        trial.judge(run, ran.cutShort());
      }
      trialSeconds =
          Math.min(run.outcome().seconds(), nests.predictedShare() * loops.originalSeconds());
      racingSeconds = trial.snapshotSeconds() > 0 ? run.outcome().seconds() - trialSeconds : 0;
      planner.noteHashing(hashingSeconds());
      planner.noteSeparatePatch(
          nests.winners().values().stream().anyMatch(NestVersion::needsWholeProgram));
      announceGain();
    } else if (measurement instanceof Search.NotBuilt notBuilt) {
      builds.remove(build);
      if (notBuilt.failure().ending().equals(Ending.OUT_OF_TIME)) {
        cost.note(build.codeSize(), 2 * notBuilt.seconds());
      }
      build.noteBuilt(notBuilt.seconds());
      blameForBuild(build, notBuilt.failure());
    }
  }

  /** The compiler's errors name the lines at fault. If they do not, the build is halved. */
  private void blameForBuild(RaceBuild build, Build.Failed failed) throws IOException {
    List<RaceBuild.Entrant> rest = new ArrayList<>(build.entrants());
    List<RaceBuild.Entrant> blamed = build.blamedBy(failed.log());
    if (blamed.isEmpty() && rest.size() > 1) {
      addBuild(rest.subList(0, rest.size() / 2));
      addBuild(rest.subList(rest.size() / 2, rest.size()));
      return;
    }
    if (blamed.isEmpty() && failed.ending().exited() && !rest.getFirst().nest().takesAProbe()) {
      return;
    }
    for (RaceBuild.Entrant culprit : blamed.isEmpty() ? build.entrants() : blamed) {
      culprit.nest().drop(culprit.version(), MissedReason.CANDIDATE_NOT_BUILT, failed.cause());
      rest.remove(culprit);
    }
    addBuild(rest);
  }

  /** What the build of the winners should take. */
  double winnersBuildSeconds() {
    return cost.fixedSeconds()
        + cost.secondsFor(nests.winners().values().stream().mapToInt(NestVersion::codeSize).sum());
  }

  /** A nest that is entered often does little work for each element that it writes. */
  private double hashingSeconds() {
    return HASHING_RATIO
        * nests.winners().keySet().stream()
            .filter(nest -> nest.calls().method() instanceof RaceMethod.Interleaved)
            .mapToDouble(HotNest::originalSeconds)
            .sum();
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
}
