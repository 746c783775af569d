package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.tuner.history.Subject;
import dev.afina.tuner.race.PerRunTimes;
import dev.afina.tuner.race.Race;
import dev.afina.tuner.result.Milestone;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A nest that is being tuned: its candidates, their timings, and what the history is told. */
final class HotNest {
  /** Neighbours are sought around the leader, and then around a rival this close to it. */
  private static final double CLOSE_RIVAL = 1.1;

  /** So many wrong candidates point to a fault that they all share. */
  private static final int MOST_WRONG = 2;

  /** One timing of a winner may be this many times its usual one. */
  private static final double SAME_PATH = 1.3;

  private final ProbedNest nest;
  private final TimedCalls timedCalls;
  private final double share;
  private final boolean calledOnce;
  private final List<Node> footprint;
  private final PlanHistory planHistory;
  private final PlanQueue plans;
  private final Race<NestVersion> race;
  private final PerRunTimes<NestVersion> perRun;
  private final LoopContext loops;
  private final Set<NestVersion> tried = new HashSet<>();

  /** When each candidate had its first timing, in whole hundredths of a second. */
  private final Map<NestVersion, Double> found = new HashMap<>();

  /** Candidates that were proposed, but that no trial has decided on. */
  private final Deque<NestVersion> waiting = new ArrayDeque<>();

  /** Candidates that were stopped for being behind the leader, and so have no timing. */
  private final List<NestVersion> beaten = new ArrayList<>();

  /** For a candidate, the same one under a higher floor. */
  private final Map<NestVersion, NestVersion> raised = new HashMap<>();

  private int wrongCount;
  private int wrongReassociatedCount;

  /** Throws a {@link Refusal} if what the nest writes cannot be checked. */
  HotNest(
      ProbedNest nest, Optimizer optimizer, Machine machine, Profile profile, LoopContext loops) {

    this.nest = nest;
    this.loops = loops;
    timedCalls = TimedCalls.of(nest, profile);
    share = profile.share(nest);
    calledOnce = profile.run().of(nest).calls() == 1;
    footprint = optimizer.footprint();
    Subject subject = PlanHistory.subject(nest, optimizer.signature(), machine, loops);
    planHistory =
        new PlanHistory(loops.search().history(), subject, timedCalls.trialSeconds(profile));
    plans =
        new PlanQueue(nest, optimizer, machine, planHistory, loops.planner()::now, loops::report);
    race =
        new Race<>(
            new NestVersion.Original(), profile.run().of(nest).seconds(), NestVersion::codeSize);
    perRun = new PerRunTimes<>(new NestVersion.Original(), profile.run().secondsByRun(nest));
  }

  ProbedNest nest() {
    return nest;
  }

  TimedCalls timedCalls() {
    return timedCalls;
  }

  List<Node> footprint() {
    return footprint;
  }

  NestVersion winner() {
    NestVersion winner = race.winner();
    return raised.getOrDefault(winner, winner);
  }

  /** The winner, with a guard that leaves all runs below {@code floor} to the original. */
  Optional<NestVersion> winnerAbove(Floor floor) {
    return race.winner() instanceof NestVersion.Tuned winner && !raised.containsKey(winner)
        ? plans.above(floor, winner).map(NestVersion.class::cast)
        : Optional.empty();
  }

  /** Takes {@code guarded} for the winner, if its time shows that the guard let this run pass. */
  void timedAbove(NestVersion guarded, double seconds) {
    double best = race.seconds(guarded);
    double midway = Math.sqrt(best * race.seconds(new NestVersion.Original()));
    // A single call takes one path or the other, so all short of the original's time is noise.
    if (seconds < midway && (calledOnce || seconds < SAME_PATH * best)) {
      raised.put(guarded, guarded);
    }
  }

  NestVersion fastest() {
    return race.ranking().getFirst();
  }

  double bestSeconds() {
    return race.seconds(fastest());
  }

  /** What the nest takes with {@code candidate}, as a share of the original's whole run. */
  double shareWith(NestVersion candidate) {
    return share / race.speedup(candidate);
  }

  /** The share of the original's run that {@code candidate} saves. */
  double savingWith(NestVersion candidate) {
    return share - shareWith(candidate);
  }

  boolean hasTriedAny() {
    return !tried.isEmpty();
  }

  /** Makes the first candidate, or throws a {@link Refusal} that says why there is none. */
  void proposeFirst(BooleanSupplier hasTime) {
    waiting.add(
        plans.next(List.of(), false, hasTime).orElseThrow(() -> new Refusal(plans.whyNone())));
  }

  /** The candidate to time next, if any is left. */
  Optional<NestVersion> next(NestSearch.Phase phase, BooleanSupplier hasTime) {
    if (wrongCount >= MOST_WRONG) {
      return Optional.empty();
    }
    return (phase == NestSearch.Phase.SETTLING ? race.inDoubt() : Optional.<NestVersion>empty())
        .or(() -> Optional.ofNullable(waiting.poll()))
        .or(() -> plans.next(leaders(), phase != NestSearch.Phase.OPENING, hasTime))
        .or(race::inDoubt);
  }

  /** Whether some plan of another shape has yet to be proposed, or to come back from its trial. */
  boolean hasUntriedShapes() {
    return wrongCount < MOST_WRONG
        && (plans.hasOpeningLeft() || !tried.containsAll(plans.openers()));
  }

  private List<Plan> leaders() {
    return race.ranking().stream()
        .takeWhile(candidate -> candidate instanceof NestVersion.Tuned)
        .filter(candidate -> race.seconds(candidate) <= CLOSE_RIVAL * bestSeconds())
        .limit(2)
        .map(candidate -> ((NestVersion.Tuned) candidate).plan())
        .toList();
  }

  void compiled(NestVersion candidate, double seconds) {
    if (candidate instanceof NestVersion.Tuned tuned) {
      planHistory.compiled(tuned.plan(), seconds);
    }
  }

  /** Enters a timing in the race, unless the candidate is clearly slower in one of the runs. */
  void timed(NestVersion candidate, double seconds, List<Double> secondsByRun) {
    perRun.record(candidate, secondsByRun);
    perRun
        .loss(candidate)
        .ifPresentOrElse(
            loss -> lostARun(candidate, seconds, loss), () -> enter(candidate, seconds));
  }

  private void lostARun(NestVersion candidate, double seconds, PerRunTimes.Loss loss) {
    if (loss.repeated()) {
      loops.report(
          nest.reason(
              MissedReason.CANDIDATE_LOSES_A_RUN,
              candidate.description(),
              loss.run() + 1,
              loss.seconds(),
              loss.originalSeconds()));
      drop(candidate);
    } else if (seconds < bestSeconds()) {
      // It would lead, so one slow timing is not held against it.
      waiting.addFirst(candidate);
    } else {
      lost(candidate, seconds);
    }
  }

  private void enter(NestVersion candidate, double seconds) {
    race.record(candidate, seconds);
    found.putIfAbsent(candidate, Math.ceil(100 * loops.planner().now()) / 100);
    remember(candidate, race.speedup(candidate));
  }

  /** Notes that {@code candidate} was stopped when it had taken the equal of {@code seconds}. */
  void lost(NestVersion candidate, double seconds) {
    if (race.ranking().contains(candidate)) {
      enter(candidate, seconds);
    } else if (candidate instanceof NestVersion.Tuned loser) {
      beaten.add(loser);
      tried.add(loser);
      double speedup = Math.min(1, race.seconds(new NestVersion.Original()) / seconds);
      if (fastest() instanceof NestVersion.Tuned leader
          && plans.hasHeadStart(leader.plan(), loser.plan())) {
        planHistory.outrun(loser.plan(), speedup);
      } else {
        planHistory.tried(loser.plan(), speedup);
      }
    }
  }

  void drop(NestVersion candidate) {
    race.disqualify(candidate);
    remember(candidate, 0);
  }

  /** Drops a winner that failed the check. Those that it beat may now have another chance. */
  void dropWrong(NestVersion candidate) {
    drop(candidate);
    waiting.addAll(beaten);
    beaten.clear();
    if (!candidate.reassociated()) {
      if (++wrongCount == MOST_WRONG) {
        race.ranking().forEach(race::disqualify);
      }
    } else if (++wrongReassociatedCount == MOST_WRONG) {
      // The program may magnify any rounding error, which says nothing against exact versions.
      race.ranking().stream().filter(NestVersion::reassociated).forEach(this::drop);
      waiting.removeIf(NestVersion::reassociated);
      plans.keepExact();
    }
  }

  private void remember(NestVersion candidate, double speedup) {
    if (candidate instanceof NestVersion.Tuned tuned) {
      tried.add(tuned);
      planHistory.tried(tuned.plan(), speedup);
    }
  }

  /** Each clear gain that still stands, by its latest timings. */
  Milestones.Nest gains() {
    return new Milestones.Nest(
        share,
        race.ranking().stream()
            .filter(race::gainsClearly)
            .map(candidate ->
                new Milestone(requireNonNull(found.get(candidate)), race.speedup(candidate)))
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
        race.speedup(kept),
        kept.reassociated());
  }
}
