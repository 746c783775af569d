package dev.afina.loops.search;

import dev.afina.polyhedral.codegen.Floor;
import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.CheckFailure;
import dev.afina.tuner.Findings;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Search;
import dev.afina.tuner.SearchContext;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The steps of the search for loops, in their order: the nests apart, their fused regions, and the
 * floors of the winners.
 */
final class LoopSearch implements Search<LoopCandidate> {
  /** The first trials get this share of the search's time, before the original is recorded. */
  private static final double FIRST_SHARE = 0.25;

  private static final double MOST_FIRST_SECONDS = 15;

  /** Gives the next trials, or none once it is over. */
  private interface Step {
    List<ProbeTrial> next() throws IOException;
  }

  private final LoopContext loops;
  private final NestSearch apart;
  private final FusionSearch fusion;
  private final Deque<Step> steps = new ArrayDeque<>();
  private final Deque<Floor> floors = new ArrayDeque<>();
  private OptionalDouble firstSeconds = OptionalDouble.empty();

  /** That of the nests apart, or of those among which some regions stand for their members. */
  private NestSearch current;

  private boolean raisingFloors;

  /** Whether the winners go without fused multiply-add, since that has moved their results. */
  private boolean unfused;

  LoopSearch(HotLoopFinder finder, HotNests nests, Profile profile) {
    loops = finder.loops();
    apart = new NestSearch(loops, nests, profile);
    current = apart;
    fusion = new FusionSearch(finder, nests, profile);
    steps.addAll(
        List.of(
            this::firstTrials,
            this::recordOriginal,
            apart::next,
            this::openRegions,
            this::regionTrials,
            this::keepWinningRegions,
            this::moreTrialsApart,
            this::floorTrials));
    floors.addAll(List.of(Floor.SAFE, Floor.MIDDLE));
  }

  @Override
  public List<LoopCandidate> ask() throws IOException {
    for (; !steps.isEmpty(); steps.remove()) {
      List<ProbeTrial> trials = steps.element().next();
      if (!trials.isEmpty()) {
        return List.copyOf(trials);
      }
    }
    return List.of();
  }

  /** A first gain waits for nothing that only its check needs. */
  private List<ProbeTrial> firstTrials() throws IOException {
    if (firstSeconds.isEmpty()) {
      loops.progress().step("trying candidates");
      firstSeconds = OptionalDouble.of(Math.min(MOST_FIRST_SECONDS, FIRST_SHARE * apart.window()));
    }
    if (apart.spentSeconds() > firstSeconds.getAsDouble()) {
      return List.of();
    }
    List<ProbeTrial> trials = apart.next();
    if (trials.isEmpty() && apart.nests().winners().isEmpty() && !fusion.hasNeighbours()) {
      throw apart.whyNone();
    }
    return trials;
  }

  private List<ProbeTrial> recordOriginal() throws IOException {
    SearchContext search = loops.search();
    search
        .verifier()
        .record(
            new Selection(loops, apart.nests(), Map.of(), false).strictCheck(search.base()),
            search.planner());
    fusion.reserveTime();
    loops.progress().step("trying candidates");
    return List.of();
  }

  private List<ProbeTrial> openRegions() throws IOException {
    current = fusion.open().orElse(apart);
    return List.of();
  }

  private List<ProbeTrial> regionTrials() throws IOException {
    return current == apart ? List.of() : current.next();
  }

  private List<ProbeTrial> keepWinningRegions() {
    current = fusion.winners().orElse(apart);
    return List.of();
  }

  /** The nests get back the time that regions have not used. */
  private List<ProbeTrial> moreTrialsApart() throws IOException {
    return current == apart && fusion.hasNeighbours() ? apart.next() : List.of();
  }

  private List<ProbeTrial> floorTrials() {
    raisingFloors = true;
    List<ProbeTrial> trials = List.of();
    while (trials.isEmpty() && !floors.isEmpty()) {
      trials = current.above(floors.remove());
    }
    return trials;
  }

  @Override
  public void tell(LoopCandidate candidate, Measurement measurement) throws IOException {
    if (raisingFloors) {
      current.tellAbove((ProbeTrial) candidate, measurement);
    } else {
      current.tell((ProbeTrial) candidate, measurement);
    }
  }

  @Override
  public double secondsLeft(BudgetPlanner planner) {
    return raisingFloors ? current.closingWindow() : current.window();
  }

  @Override
  public Optional<Leader<LoopCandidate>> leader() {
    HotNests nests = current.nests();
    return Optional.of(nests.winners())
        .filter(winners -> !winners.isEmpty())
        .map(winners ->
            new Leader<>(
                new Selection(loops, nests, winners, unfused), 1 / nests.predictedShare()));
  }

  /** The runner-up takes over, and may be too slow for its region to stay. */
  @Override
  public void reject(LoopCandidate leader, CheckFailure failure) throws IOException {
    Selection selection = (Selection) leader;
    if (failure.passedStrictCheck() && !unfused && selection.canBeUnfused()) {
      unfused = true;
      return;
    }
    selection.dropCulprit(
        failure.passedStrictCheck()
            ? failure.difference() + ". With -ffp-contract=off among them, it may pass"
            : failure.difference(),
        current.profile());
    unfused = false;
    current.restart();
    raisingFloors = false;
    steps.clear();
    steps.addAll(List.of(current::next, this::keepWinningRegions, this::floorTrials));
    floors.clear();
    floors.addAll(List.of(Floor.SAFE, Floor.MIDDLE));
  }

  @Override
  public NoWinner whyNone() {
    return current.whyNone();
  }

  @Override
  public Findings findings(Optional<LoopCandidate> winner) {
    Map<HotNest, NestVersion> kept = winner.map(LoopCandidate::versions).orElse(Map.of());
    List<HotNest> nests = current.nests().all();
    List<HotSpot> spots =
        nests.stream()
            .map(nest -> nest.summary(kept.getOrDefault(nest, new NestVersion.Original())))
            .toList();
    return new Findings(
        spots.stream().filter(HotSpot::changed).toList(),
        Map.of("hotSpots", spots),
        Milestones.of(nests.stream().map(HotNest::gains).toList()),
        spots.stream().map(HotSpot::summary).toList(),
        unfused
            ? List.of(
                "The tuned C files turn fused multiply-add off, since with it the results moved too"
                    + " far.")
            : List.of());
  }

  @Override
  public void close() {
    apart.nests().close();
  }
}
