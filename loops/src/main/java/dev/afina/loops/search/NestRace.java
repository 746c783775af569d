package dev.afina.loops.search;

import dev.afina.exec.process.Ending;
import dev.afina.ir.MissedReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The race of one nest in one trial.
 *
 * @param challengers the versions that it is to judge; none if the nest only runs
 * @param incumbent the best so far of the build's versions
 */
record NestRace(
    LoopContext loops,
    RaceBuild build,
    HotNest nest,
    RaceMethod method,
    List<NestVersion> challengers,
    NestVersion incumbent) {

  private static final NestVersion ORIGINAL = new NestVersion.Original();
  private static final int MOST_BLOCKS = 16;
  private static final int MOST_SNAPSHOT_BLOCKS = 4;

  /** Close rivals go on from a snapshot until each has had about this long. */
  private static final double SNAPSHOT_SECONDS = 0.6;

  /** A race covers this part of the nest's time, but no more of the run than so many seconds. */
  private static final double LEAST_PART = 0.1;

  private static final double ENOUGH_RUN_SECONDS = 1;

  /** A version that made calls of this part of a nest's time has made them all. */
  private static final double ALL = 0.95;

  /** A floor may leave this much more of the nest's time to the original. */
  private static final double MOST_DECLINED = 0.05;

  /** In any one run, a version may take this many times the original's time, and a little more. */
  private static final double CLEAR_LOSS = 1.1;

  private static final double JITTER_SECONDS = 0.001;

  /** The original is raced too, unless it is far behind and no run may hide a loss. */
  private List<NestVersion> references() {
    return nest.isFarAhead(incumbent) && !loops.hasSeveralRuns()
        ? List.of(incumbent)
        : Stream.of(ORIGINAL, incumbent).distinct().toList();
  }

  /** What no call of the nest may take. */
  double hungSeconds() {
    return 1 + 3 * nest.originalSeconds();
  }

  /** The most that its snapshots may add to a trial, with the copying of memory. */
  double snapshotSeconds() {
    return method instanceof RaceMethod.Snapshots
        ? MOST_SNAPSHOT_BLOCKS * (challengers.size() + 2) * hungSeconds()
        : 0;
  }

  private int numberOf(NestVersion version) {
    return build.versionsOf(nest).indexOf(version);
  }

  private Set<Integer> numbersOf(Stream<NestVersion> versions) {
    return versions.map(this::numberOf).collect(Collectors.toSet());
  }

  RaceRules rules() {
    int id = nest.nest().id();
    if (challengers.isEmpty()) {
      return RaceRules.resting(id, numberOf(incumbent), hungSeconds());
    }
    double seconds = nest.originalSeconds() * nest.ratioOf(incumbent);
    // If the nest turns out to be entered once, its first race has timed a candidate.
    NestVersion first =
        method instanceof RaceMethod.WholeRuns || !nest.calls().isKnown()
            ? challengers.getFirst()
            : incumbent;
    boolean alone = method instanceof RaceMethod.WholeRuns;
    List<NestVersion> references = alone ? List.of() : references();
    return new RaceRules(
        id,
        numbersOf(Stream.concat(references.stream(), challengers.stream())),
        numbersOf(references.stream()),
        numberOf(first),
        method instanceof RaceMethod.Snapshots snapshots ? snapshots.sizeClasses() : Set.of(),
        mostBlocks(seconds),
        method instanceof RaceMethod.WholeRuns whole ? whole.calls() : 0,
        alone && first.equals(ORIGINAL) ? hungSeconds() : seconds,
        seconds * Math.min(LEAST_PART, ENOUGH_RUN_SECONDS / loops.originalSeconds()),
        hungSeconds());
  }

  /** One block shows which floors let the calls pass. */
  private int mostBlocks(double nestSeconds) {
    if (!(method instanceof RaceMethod.Snapshots)) {
      return MOST_BLOCKS;
    }
    boolean onlyFloors =
        nest.isFarAhead(incumbent)
            && challengers.stream().allMatch(each -> each.isRaised() || each.equals(nest.winner()));
    return onlyFloors
        ? 1
        : Math.clamp((long) Math.ceil(SNAPSHOT_SECONDS / nestSeconds), 1, MOST_SNAPSHOT_BLOCKS);
  }

  /** The versions, other than the original, whose totals in {@code run} pass a {@code test}. */
  Stream<RaceBuild.Entrant> entrants(ProbedRun run, Predicate<RaceReading.Totals> test) {
    RaceReading reading = run.of(nest.nest()).race();
    return build.versionsOf(nest).stream()
        .skip(1)
        .filter(version -> test.test(totals(reading, version)))
        .map(version -> new RaceBuild.Entrant(nest, version));
  }

  private RaceReading.Totals totals(RaceReading reading, NestVersion version) {
    return reading.versions().get(numberOf(version));
  }

  /**
   * Tells the nest what {@code run} has shown.
   *
   * @param cutShort whether it was stopped for want of budget
   */
  void judge(ProbedRun run, boolean cutShort) throws IOException {
    ProbeReading probe = run.of(nest.nest());
    boolean complete = !cutShort && !run.stoppedEarly();
    if (complete && !nest.calls().isKnown()) {
      nest.loop().recordIn(loops.search().history(), loops.originalSeconds(), probe.calls());
    }
    if (challengers.isEmpty()) {
      return;
    }
    int pending = build.pending().size();
    RaceTimes<NestVersion> times =
        wholeRunTimes(run, complete)
            .orElseGet(() ->
                new RaceTimes<>(
                    probe.race().classes().stream()
                        .map(sizes -> sizes.map(build.versionsOf(nest)::get))
                        .toList()));
    Map<NestVersion, Estimate> relative = times.relative(references());
    Set<NestVersion> out = new HashSet<>();
    for (NestVersion version : build.versionsOf(nest)) {
      if (!version.equals(ORIGINAL) && isOut(version, probe.race(), times, relative)) {
        out.add(version);
        build.judged(nest, version);
      }
    }
    relative.keySet().removeIf(version -> out.contains(version) || version.isRaised());
    if (!nest.timed(relative).isEmpty() || relative.containsKey(incumbent)) {
      relative.keySet().forEach(version -> build.judged(nest, version));
    }
    if (!cutShort) {
      nest.calls().learn(run, nest.nest());
      if (build.pending().size() == pending
          && !challengers.equals(List.of(ORIGINAL))
          && nest.calls().method().equals(method)) {
        nest.missed();
        build.postpone(nest);
      }
    }
  }

  /**
   * If one version has made all the calls, its time stands beside the original's in another run.
   */
  private Optional<RaceTimes<NestVersion>> wholeRunTimes(ProbedRun run, boolean complete) {
    ProbeReading probe = run.of(nest.nest());
    NestVersion version = challengers.getFirst();
    boolean hasLost = probe.seconds() > RaceRules.LOSING * rules().expectedSeconds();
    boolean ended =
        complete
            || (method instanceof RaceMethod.WholeRuns whole && probe.calls() >= whole.calls());
    if (method instanceof RaceMethod.Snapshots
        || probe.calls() == 0
        || totals(probe.race(), version).seconds() < ALL * probe.seconds()
        || !(ended || (hasLost && method instanceof RaceMethod.WholeRuns))) {
      return Optional.empty();
    }
    List<Double> own = run.secondsByRun(nest.nest());
    if (version.equals(ORIGINAL) && ended) {
      nest.calls().noteOriginal(own);
    }
    List<Double> originals = nest.calls().originalSecondsByRun();
    if (originals.isEmpty() && !loops.hasSeveralRuns()) {
      originals = List.of(nest.originalSeconds() * run.concurrency(nest.nest()));
    }
    List<SizeClass<NestVersion>> classes = new ArrayList<>();
    for (int index = 0; index < Math.min(own.size(), originals.size()); index++) {
      if (own.get(index) > 0 && originals.get(index) > 0 && !version.equals(ORIGINAL)) {
        Map<NestVersion, Double> block =
            Map.of(ORIGINAL, originals.get(index), version, (ended ? 1 : -1) * own.get(index));
        classes.add(new SizeClass<>(index, 0, 1, 1, own.get(index), true, List.of(block)));
      }
    }
    return Optional.of(new RaceTimes<>(classes));
  }

  /**
   * Deals with a {@code version} whose time is not to enter the standings, and says if it is one.
   */
  private boolean isOut(
      NestVersion version,
      RaceReading reading,
      RaceTimes<NestVersion> times,
      Map<NestVersion, Estimate> relative) {
    RaceReading.Totals totals = totals(reading, version);
    if (totals.signal() != 0) {
      nest.drop(version, MissedReason.CANDIDATE_FAILED, Ending.ofSignal(totals.signal()).phrase());
    } else if (times.wasStopped(version)) {
      nest.outrun(version);
    } else if (!relative.containsKey(version)) {
      return false;
    } else if (version.isRaised()) {
      judgeFloor(version, reading);
    } else if (totals.declinedShare() > ALL) {
      nest.declined(version);
    } else {
      return losesARun(version, times);
    }
    return true;
  }

  /** The guard itself says whether a floor lets this workload pass, which no timing could. */
  private void judgeFloor(NestVersion guarded, RaceReading reading) {
    double anyway = totals(reading, guarded.underLowestFloor()).declinedShare();
    if (totals(reading, guarded).declinedShare() <= anyway + MOST_DECLINED) {
      nest.raise(guarded);
      build.versionsOf(nest).stream()
          .dropWhile(version -> !version.equals(guarded))
          .filter(NestVersion::isRaised)
          .forEach(lower -> build.judged(nest, lower));
    }
  }

  /** A gain in a long run must not hide a loss in a short one. */
  private boolean losesARun(NestVersion version, RaceTimes<NestVersion> times) {
    if (times.ratio(version, ORIGINAL).filter(all -> all.ratio() < 1).isEmpty()) {
      return false;
    }
    for (int run = 0; run < loops.program().workload().runs().size(); run++) {
      double original = times.inRun(run).secondsOf(ORIGINAL);
      Estimate ratio = times.inRun(run).ratio(version, ORIGINAL).orElse(Estimate.SAME);
      if (ratio.shifted(-1) * original > CLEAR_LOSS * original + JITTER_SECONDS) {
        nest.drop(
            version,
            MissedReason.CANDIDATE_LOSES_A_RUN,
            run + 1,
            ratio.ratio() * original,
            original);
        return true;
      }
    }
    return false;
  }
}
