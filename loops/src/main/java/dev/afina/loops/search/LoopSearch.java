package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.CheckFailure;
import dev.afina.tuner.Findings;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.Search;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The steps of the search for loops, in their order: what the recipe has, the regions across calls,
 * the nests apart, their fused regions, whichever of those have won, and the final race of the
 * winners.
 */
final class LoopSearch implements Search<LoopCandidate> {

  /** Of the search's time, if the regions across calls cover all that the nests do. */
  private static final double REGIONS_SHARE = 0.6;

  /** Gives the next trials, or none once it is over. */
  private interface Step {
    List<RaceTrial> next() throws IOException;
  }

  private final LoopContext loops;
  private final HotNests nests;
  private final NestSearch search;
  private final FusionSearch fusion;
  private final Deque<Step> steps = new ArrayDeque<>();
  private boolean closing;

  /** Whether the winners go without fused multiply-add, since that has moved their results. */
  private boolean unfused;

  LoopSearch(LoopContext loops, HotNests nests) {
    this.loops = loops;
    this.nests = nests;
    search = new NestSearch(loops, nests);
    fusion = new FusionSearch(loops.planner(), nests, search);
    steps.addAll(
        List.of(
            this::begin,
            () -> search.next(nests.awaitingTheirSteps()),
            this::turnToRegions,
            () -> search.next(nests.regions()),
            this::turnToNests,
            () -> search.next(nests.apart()),
            this::openRegions,
            () -> search.next(fusion.opened()),
            this::remainingTrials,
            this::finalTrials));
  }

  @Override
  public List<LoopCandidate> ask() throws IOException {
    for (; !steps.isEmpty(); steps.remove()) {
      List<RaceTrial> trials = steps.element().next();
      if (!trials.isEmpty() && secondsLeft(loops.planner()) > 0) {
        return List.copyOf(trials);
      }
    }
    return List.of();
  }

  private List<RaceTrial> begin() {
    loops.progress().step("trying candidates");
    return List.of();
  }

  private List<RaceTrial> turnToRegions() {
    double regions = nests.regions().stream().mapToDouble(HotNest::share).sum();
    loops.planner().holdBack((1 - REGIONS_SHARE * regions / nests.reach()) * search.window());
    return List.of();
  }

  private List<RaceTrial> turnToNests() {
    loops.planner().holdBack(0);
    fusion.reserveTime();
    return List.of();
  }

  private List<RaceTrial> openRegions() throws IOException {
    fusion.open();
    return List.of();
  }

  private List<RaceTrial> remainingTrials() throws IOException {
    return search.next(nests.all());
  }

  private List<RaceTrial> finalTrials() throws IOException {
    closing = true;
    List<RaceTrial> trials = search.nextFinal();
    if (trials.isEmpty() && nests.winners().isEmpty()) {
      // The time that was kept to confirm a winner is free again.
      closing = false;
      return remainingTrials();
    }
    return trials;
  }

  @Override
  public void tell(LoopCandidate candidate, Measurement measurement) throws IOException {
    search.tell((RaceTrial) candidate, measurement);
  }

  @Override
  public double reach() {
    return nests.reach();
  }

  @Override
  public double secondsLeft(BudgetPlanner planner) {
    return closing ? search.closingWindow() : search.window();
  }

  @Override
  public double trialLimit(double baseSeconds) {
    return search.trialLimit(baseSeconds);
  }

  @Override
  public double leaderBuildSeconds(double trialBuildSeconds) {
    return Math.min(trialBuildSeconds, search.winnersBuildSeconds());
  }

  @Override
  public Optional<Leader<LoopCandidate>> leader() {
    return Optional.of(nests.winners())
        .filter(winners -> !winners.isEmpty())
        .map(winners ->
            new Leader<>(
                new Selection(loops, List.copyOf(winners.keySet()), winners, unfused),
                1 / nests.predictedShare()));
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
            : failure.difference());
    unfused = false;
    closing = false;
    steps.clear();
    steps.addAll(List.of(this::remainingTrials, this::finalTrials));
  }

  @Override
  public NoWinner whyNone() {
    return search.whyNone();
  }

  @Override
  public Findings findings(Optional<LoopCandidate> winner) {
    Map<HotNest, NestVersion> kept =
        winner.map(selection -> ((Selection) selection).versions()).orElse(Map.of());
    List<HotSpot> spots = new ArrayList<>();
    for (HotNest nest : nests.all()) {
      NestVersion version = kept.getOrDefault(nest, new NestVersion.Original());
      spots.add(nest.summary(version));
      loops.search().remarks().accept(nest.remark(version));
    }
    nests
        .lostRegions()
        .forEach(
            region -> loops.search().remarks().accept(region.remark(new NestVersion.Original())));
    return new Findings(
        spots.stream().filter(HotSpot::changed).toList(),
        Map.of("hotSpots", spots),
        Milestones.of(nests.all().stream().map(HotNest::gains).toList()),
        spots.stream().filter(HotSpot::changed).map(HotSpot::summary).toList(),
        unfused
            ? List.of(
                "The tuned C files turn fused multiply-add off, since with it the results moved too"
                    + " far.")
            : List.of(),
        winner
            .map(selection -> nests.addresses().stepsOf((Selection) selection))
            .orElse(List.of()));
  }

  @Override
  public void close() {
    nests.close();
  }
}
