package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.recipe.StepPlan;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.tuner.Remark;
import dev.afina.tuner.history.Subject;
import dev.afina.tuner.result.Milestone;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** A nest that is being tuned: its candidates, their standings, and what the history is told. */
final class HotNest {
  /** Neighbours are sought around the best candidates, if they are this close to the leader. */
  private static final double CLOSE_RIVAL = 1.1;

  /** So many wrong candidates point to a fault that they all share. */
  private static final int MOST_WRONG = 2;

  /** After so many races without a timing, the nest is out of the search. */
  private static final int MOST_MISSES = 3;

  /** A version that takes less of the original's time than this need not be raced beside it. */
  private static final double FAR_AHEAD = 0.5;

  /** A small nest has an endless supply of tile sizes, whose time later stages can use better. */
  private static final int USUAL_VERSIONS = 25;

  private static final int VERSIONS_FOR_THE_WHOLE_RUN = 600;

  /** Of the logarithm of a step's recorded gain. */
  private static final double RECIPES_GAIN_KEPT = 0.75;

  private static final NestVersion ORIGINAL = new NestVersion.Original();

  private final ProbedNest nest;
  private final double share;
  private final List<Node> footprint;
  private final PlanHistory planHistory;
  private final PlanQueue plans;
  private final LoopContext loops;
  private final Optional<StepPlan> inRecipe;

  /** Threads that gain nothing only take cores from others. */
  private final Standings<NestVersion> standings =
      new Standings<>(
          ORIGINAL,
          Comparator.comparing(NestVersion::usesThreads)
              .thenComparing(NestVersion::needsWholeProgram)
              .thenComparingInt(NestVersion::codeSize));

  private final Set<NestVersion> tried = new HashSet<>();

  /** When each candidate had its first timing, in whole hundredths of a second. */
  private final Map<NestVersion, Double> found = new HashMap<>();

  /** Candidates that were proposed, but that no trial has decided on. */
  private final Deque<NestVersion> waiting = new ArrayDeque<>();

  /** Candidates that were stopped for being behind the leader, and so have no timing. */
  private final List<NestVersion> beaten = new ArrayList<>();

  /** For a candidate, the same one under a higher floor. */
  private final Map<NestVersion, NestVersion> raised = new HashMap<>();

  /** The winners that have been in a final race. */
  private final Set<NestVersion> finalists = new HashSet<>();

  private final CallPattern calls = new CallPattern();
  private int wrongCount;
  private int wrongReassociatedCount;
  private int declinedCount;
  private int missCount;
  private Optional<Reason> unprobed = Optional.empty();

  /** Throws a {@link Refusal} if what the nest writes cannot be checked. */
  HotNest(
      ProbedNest nest,
      double share,
      Optimizer optimizer,
      LoopContext loops,
      Optional<StepPlan> inRecipe) {
    this.inRecipe = inRecipe;
    this.nest = nest;
    this.share = share;
    this.loops = loops;
    footprint = optimizer.footprint();
    Machine machine = loops.machineFor(nest.source());
    Subject subject = PlanHistory.subject(nest, optimizer.signature(), machine, loops);
    planHistory = new PlanHistory(loops.search().history(), subject, FAR_AHEAD * originalSeconds());
    plans =
        new PlanQueue(nest, optimizer, machine, planHistory, loops.planner()::now, loops::report);
    inRecipe.ifPresent(step -> plans.beginWith(new Plan(step.plan().strategy())));
  }

  ProbedNest nest() {
    return nest;
  }

  HotLoop loop() {
    return new HotLoop(nest.source(), nest.site(), share);
  }

  /** Of the original's run time. */
  double share() {
    return share;
  }

  CallPattern calls() {
    return calls;
  }

  List<Node> footprint() {
    return footprint;
  }

  NestVersion winner() {
    NestVersion winner = standings.winner();
    return raised.getOrDefault(winner, winner);
  }

  /** What a patch can have in place of {@code kept}. It may not have been timed. */
  NestVersion forPatch(NestVersion kept) {
    if (!(kept instanceof NestVersion.Tuned tuned) || !kept.needsWholeProgram()) {
      return kept;
    }
    Optional<NestVersion> timed =
        standings.ranking().stream()
            .filter(each -> each instanceof NestVersion.Tuned && !each.needsWholeProgram())
            .findFirst();
    return timed.isPresent()
        ? timed.filter(standings::gainsClearly).orElse(ORIGINAL)
        : plans.again(tuned.plan().forAnyProgram()).orElse(ORIGINAL);
  }

  /** The best of {@code versions}, among which is the original. */
  NestVersion bestOf(Collection<NestVersion> versions) {
    return standings.ranking().stream().filter(versions::contains).findFirst().orElse(ORIGINAL);
  }

  NestVersion fastest() {
    return standings.ranking().getFirst();
  }

  /** The part of the original's time that {@code candidate} takes. */
  double ratioOf(NestVersion candidate) {
    return standings.of(candidate.underLowestFloor()).ratio();
  }

  boolean isFarAhead(NestVersion candidate) {
    return ratioOf(candidate) < FAR_AHEAD;
  }

  double originalSeconds() {
    return share * loops.originalSeconds();
  }

  /** What the nest takes with {@code candidate}, as a share of the original's whole run. */
  double shareWith(NestVersion candidate) {
    return share * ratioOf(candidate);
  }

  /** The share of the original's run that {@code candidate} saves. */
  double savingWith(NestVersion candidate) {
    return share - shareWith(candidate);
  }

  /** Whether it has a step in the project's recipe, and nothing has been tried yet. */
  boolean awaitsItsStep() {
    return inRecipe.isPresent() && tried.isEmpty();
  }

  boolean hasTriedAny() {
    return !tried.isEmpty();
  }

  /** Makes the first candidate, or throws a {@link Refusal} that says why there is none. */
  void proposeFirst(BooleanSupplier hasTime) {
    waiting.add(
        plans.next(List.of(), false, hasTime).orElseThrow(() -> new Refusal(plans.whyNone())));
  }

  /** Whether more candidates could come to anything. */
  boolean isSearchable() {
    return canBeProbed()
        && !keepsRecipesGain()
        && wrongCount < MOST_WRONG
        && missCount < MOST_MISSES
        && tried.size() < USUAL_VERSIONS + share * VERSIONS_FOR_THE_WHOLE_RUN
        && (declinedCount < 2 * MOST_MISSES || declinedCount < tried.size());
  }

  /**
   * Whether the recipe's step still gains about what it did, so that the time is better spent
   * elsewhere.
   */
  private boolean keepsRecipesGain() {
    return inRecipe
        .filter(step ->
            standings.ranking().stream()
                .anyMatch(each ->
                    each.tunedPlan().map(Plan::strategy).equals(Optional.of(step.plan().strategy()))
                        && standings.gainsClearly(each)
                        && 1 / ratioOf(each) >= Math.pow(step.gain(), RECIPES_GAIN_KEPT)))
        .isPresent();
  }

  /**
   * A candidate that has had no timing, if any is left.
   *
   * @param refining whether the neighbours of the leaders come before plans of other shapes
   */
  Optional<NestVersion> next(boolean refining, BooleanSupplier hasTime) {
    return Optional.ofNullable(waiting.poll())
        .or(() -> plans.next(leaders(), refining && !fastest().equals(ORIGINAL), hasTime));
  }

  /** A candidate that must be timed again before it is known not to be the best. */
  Optional<NestVersion> inDoubt() {
    return standings.inDoubt().map(rival -> rival.equals(fastest()) ? standings.winner() : rival);
  }

  /** Takes back a candidate that was built, and that no race has come to. */
  void postpone(NestVersion candidate) {
    if (isNew(candidate) && !waiting.contains(candidate)) {
      waiting.add(candidate);
    }
  }

  boolean isNew(NestVersion candidate) {
    return candidate instanceof NestVersion.Tuned
        && !candidate.isRaised()
        && !tried.contains(candidate);
  }

  /** Whether {@code candidate} has been timed, and was not dropped since. */
  boolean isStanding(NestVersion candidate) {
    return standings.has(candidate);
  }

  /** Whether some plan of another shape has yet to be proposed, or to come back from its trial. */
  boolean hasUntriedShapes() {
    return plans.hasOpeningLeft() || !tried.containsAll(plans.openers());
  }

  private List<Plan> leaders() {
    return standings.ranking().stream()
        .filter(candidate -> ratioOf(candidate) <= CLOSE_RIVAL * ratioOf(fastest()))
        .flatMap(candidate -> candidate.tunedPlan().stream())
        .limit(2)
        .toList();
  }

  boolean needsFinal() {
    return !finalists.contains(standings.winner());
  }

  /**
   * What the winner meets in its final race: itself under the higher floors, highest first, and
   * itself without its threads. The search uses the lowest floor, since this workload may consist
   * of many small runs.
   */
  List<NestVersion> openFinal() {
    List<NestVersion> rivals = new ArrayList<>();
    if (standings.winner() instanceof NestVersion.Tuned winner && finalists.add(winner)) {
      Stream.of(Floor.SAFE, Floor.MIDDLE)
          .forEach(floor -> plans.realize(winner.plan().with(floor)).ifPresent(rivals::add));
      if (winner.usesThreads()) {
        plans.take(winner.plan().serial()).ifPresent(rivals::add);
      }
      if (!isFarAhead(winner)) {
        standings.distrust(winner);
      }
    }
    return rivals;
  }

  /** Takes {@code guarded} for the same candidate under a lower floor, unless it has a higher. */
  void raise(NestVersion guarded) {
    raised.putIfAbsent(guarded.underLowestFloor(), guarded);
  }

  void compiled(NestVersion candidate, double seconds) {
    candidate.tunedPlan().ifPresent(plan -> planHistory.compiled(plan, seconds));
  }

  /** Enters the times of a race, and returns the candidates that it has judged. */
  List<NestVersion> timed(Map<NestVersion, Estimate> relative) {
    List<NestVersion> entered = standings.enter(relative);
    for (NestVersion candidate : entered) {
      found.putIfAbsent(candidate, Math.ceil(100 * loops.planner().now()) / 100);
      remember(candidate, 1 / ratioOf(candidate));
      missCount = 0;
    }
    return entered;
  }

  /** Notes a race that has judged none of its candidates. */
  void missed() {
    missCount++;
  }

  /** Notes that the guard of {@code candidate} leaves all calls to the original. */
  void declined(NestVersion candidate) {
    declinedCount += isNew(candidate) ? 1 : 0;
    standings.remove(candidate);
    remember(candidate, 1);
  }

  /** Notes that {@code candidate} was stopped for being behind. One that has a timing keeps it. */
  void outrun(NestVersion candidate) {
    if (candidate instanceof NestVersion.Tuned loser && !loser.isRaised() && !isStanding(loser)) {
      beaten.add(loser);
      tried.add(loser);
      if (fastest() instanceof NestVersion.Tuned leader
          && plans.hasHeadStart(leader.plan(), loser.plan())) {
        planHistory.outrun(loser.plan(), 1);
      } else {
        planHistory.tried(loser.plan(), 1);
      }
    } else {
      standings.settle(candidate);
    }
  }

  /** Notes that a call of {@code candidate} took far longer than any should. */
  void hung(NestVersion candidate) {
    standings.remove(candidate);
    remember(candidate, 0);
  }

  /** Drops {@code candidate}, and tells the user why. The first detail is its description. */
  void drop(NestVersion candidate, MissedReason missed, Object... details) {
    loops.report(
        nest.reason(
            missed,
            Stream.concat(Stream.of(candidate.description()), Stream.of(details)).toArray()));
    drop(candidate);
  }

  private void drop(NestVersion candidate) {
    standings.remove(candidate);
    remember(candidate, 0);
    // Those that it beat may now have another chance.
    if (found.containsKey(candidate)) {
      waiting.addAll(beaten);
      beaten.clear();
    }
  }

  /** Drops a winner that has failed the check with this {@code fault}. */
  void dropWrong(NestVersion winner, String fault) {
    drop(winner.underLowestFloor(), MissedReason.CANDIDATE_WRONG, fault);
    if (!winner.reassociated()) {
      if (++wrongCount == MOST_WRONG) {
        standings.ranking().forEach(standings::remove);
      }
    } else if (++wrongReassociatedCount == MOST_WRONG) {
      // The program may magnify any rounding error, which says nothing against exact versions.
      standings.ranking().stream().filter(NestVersion::reassociated).forEach(this::drop);
      waiting.removeIf(NestVersion::reassociated);
      plans.keepExact();
    }
  }

  boolean canBeProbed() {
    return unprobed.isEmpty();
  }

  /** Builds the original inside a probe. If that fails, the nest is out of the search. */
  boolean takesAProbe() throws IOException {
    Configuration probed =
        loops.edited(BuildMode.PROBED, Map.of(nest, nest.multiversioned(List.of(ORIGINAL))));
    if (loops.search().evaluator().build(probed, loops.planner().buildLimit())
            instanceof Build.Failed failed
        && failed.ending().exited()) {
      if (!failed.log().contains(nest.source().path().getFileName() + ":")) {
        throw ProbeProfile.notBuilt(failed);
      }
      unprobed = Optional.of(nest.reason(MissedReason.CANNOT_PROBE, failed.cause()));
      loops.report(unprobed.get());
    }
    return canBeProbed();
  }

  private void remember(NestVersion candidate, double speedup) {
    if (candidate instanceof NestVersion.Tuned tuned && !tuned.isRaised()) {
      tried.add(tuned);
      planHistory.tried(tuned.plan(), speedup);
    }
  }

  /** Each clear gain that still stands, by its latest timings. */
  Milestones.Nest gains() {
    return new Milestones.Nest(
        share,
        standings.ranking().stream()
            .filter(standings::gainsClearly)
            .map(candidate ->
                new Milestone(requireNonNull(found.get(candidate)), 1 / ratioOf(candidate)))
            .toList());
  }

  HotSpot summary(NestVersion kept) {
    Origin origin = nest.site().origin();
    return new HotSpot(
        loops.fileOf(origin),
        origin.line(),
        share,
        tried.size(),
        kept.changes(),
        1 / ratioOf(kept),
        kept.reassociated());
  }

  /** What came of the nest, given what was {@code kept} in its place. */
  Remark remark(NestVersion kept) {
    if (kept instanceof NestVersion.Tuned) {
      return loop().remark(Remark.Kind.WON, "tuned", summary(kept).gain(), "");
    }
    if (unprobed.isPresent()) {
      return loops.blocked(loop(), unprobed.get());
    }
    if (tried.isEmpty()) {
      return loops.blocked(
          loop(),
          nest.reason(missCount > 0 ? MissedReason.NEVER_TIMED : MissedReason.NO_TIME_TO_TRY));
    }
    String count =
        tried.size() + (tried.size() == 1 ? " version was" : " versions were") + " tried";
    OptionalDouble best =
        standings.ranking().stream().filter(tried::contains).mapToDouble(this::ratioOf).min();
    String doubt =
        winner() instanceof NestVersion.Tuned ? ", which whole runs did not confirm" : "";
    String outcome =
        best.isPresent()
            ? String.format(Locale.ROOT, "the best ran at %.2fx%s", 1 / best.getAsDouble(), doubt)
            : declinedCount == tried.size()
                ? "these calls are too small for them, or fail their guards"
                : "none kept up";
    return loop().remark(Remark.Kind.LOST, "no-gain", count + "; " + outcome, "");
  }
}
