package dev.afina.source.tune;

import dev.afina.core.Digest;
import dev.afina.core.history.History;
import dev.afina.core.history.Subject;
import dev.afina.core.race.Race;
import dev.afina.core.result.HotSpot;
import dev.afina.nest.Node;
import dev.afina.nest.Origin;
import dev.afina.nest.Refusal;
import dev.afina.schedule.Machine;
import dev.afina.schedule.Optimizer;
import dev.afina.schedule.Plan;
import dev.afina.source.build.Program;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;

/** A nest that is being tuned: its candidates, their timings, and what the history is told. */
final class HotNest {
  /** Neighbours are sought around the leader, and then around a rival this close to it. */
  private static final double CLOSE_RIVAL = 1.1;

  /** So many wrong candidates point to a fault that they all share. */
  private static final int MOST_WRONG = 2;

  private final ProbedNest nest;
  private final Watch watch;
  private final double share;
  private final List<Node> footprint;
  private final History history;
  private final Subject subject;
  private final Proposals proposals;
  private final Race<Candidate> race;
  private final Set<Candidate> tried = new HashSet<>();

  /** Candidates that were proposed, but that no trial has decided on. */
  private final Deque<Candidate> waiting = new ArrayDeque<>();

  /** Candidates that were stopped for being behind the leader, and so have no timing. */
  private final List<Candidate> beaten = new ArrayList<>();

  private int wrongCount;

  /** Throws a {@link Refusal} if what the nest writes cannot be checked. */
  HotNest(
      ProbedNest nest,
      Optimizer optimizer,
      Machine machine,
      Profile profile,
      History history,
      Lab lab) {
    this.nest = nest;
    this.history = history;
    watch = Watch.of(nest, profile);
    share = profile.share(nest);
    footprint = optimizer.footprint();
    subject = new Subject(identity(nest, machine, lab.program()), optimizer.signature());
    proposals =
        new Proposals(
            nest,
            optimizer,
            machine,
            history.winners(subject),
            history.attempted(subject),
            lab::report);
    race =
        new Race<>(new Candidate.Original(), profile.run().of(nest).seconds(), Candidate::codeSize);
  }

  private static Digest identity(ProbedNest nest, Machine machine, Program program) {
    List<String> facts = new ArrayList<>();
    facts.addAll(
        List.of(
            nest.source().file().text(),
            nest.site().origin().line() + "-" + nest.site().lastLine(),
            machine.toString()));
    facts.addAll(nest.source().compilation().compiler());
    nest.source().compilation().flags().stream()
        .filter(flag -> !flag.contains("/"))
        .forEach(facts::add);
    program.runs().forEach(run -> facts.add(run.command()));
    return Digest.of(facts);
  }

  ProbedNest nest() {
    return nest;
  }

  Watch watch() {
    return watch;
  }

  List<Node> footprint() {
    return footprint;
  }

  Candidate winner() {
    return race.winner();
  }

  Candidate fastest() {
    return race.ranking().getFirst();
  }

  double bestSeconds() {
    return race.seconds(fastest());
  }

  /** What the nest takes with {@code candidate}, as a share of the original's whole run. */
  double shareWith(Candidate candidate) {
    return share / race.speedup(candidate);
  }

  /** The share of the original's run that {@code candidate} saves. */
  double savingWith(Candidate candidate) {
    return share - shareWith(candidate);
  }

  /** Makes the first candidate, or throws a {@link Refusal} that says why there is none. */
  void proposeFirst(BooleanSupplier hasTime) {
    waiting.add(
        proposals
            .next(List.of(), false, hasTime)
            .orElseThrow(() -> new Refusal(proposals.whyNone())));
  }

  /** The candidate to time next, if any is left. */
  Optional<Candidate> next(Stage stage, BooleanSupplier hasTime) {
    if (wrongCount >= MOST_WRONG) {
      return Optional.empty();
    }
    return (stage == Stage.SETTLING ? race.inDoubt() : Optional.<Candidate>empty())
        .or(() -> Optional.ofNullable(waiting.poll()))
        .or(() -> proposals.next(leaders(), stage != Stage.OPENING, hasTime))
        .or(race::inDoubt);
  }

  /** Whether some plan of another shape has yet to be proposed, or to come back from its trial. */
  boolean hasUntriedShapes() {
    return wrongCount < MOST_WRONG
        && (proposals.hasOpeningLeft() || !tried.containsAll(proposals.openers()));
  }

  private List<Plan> leaders() {
    return race.ranking().stream()
        .takeWhile(candidate -> candidate instanceof Candidate.Tuned)
        .filter(candidate -> race.seconds(candidate) <= CLOSE_RIVAL * bestSeconds())
        .limit(2)
        .map(candidate -> ((Candidate.Tuned) candidate).plan())
        .toList();
  }

  void timed(Candidate candidate, double seconds) {
    race.record(candidate, seconds);
    remember(candidate, race.speedup(candidate));
  }

  /** Notes that {@code candidate} was stopped when it had taken the equal of {@code seconds}. */
  void lost(Candidate candidate, double seconds) {
    if (race.ranking().contains(candidate)) {
      timed(candidate, seconds);
    } else {
      beaten.add(candidate);
      remember(candidate, Math.min(1, race.seconds(new Candidate.Original()) / seconds));
    }
  }

  void drop(Candidate candidate) {
    race.disqualify(candidate);
    remember(candidate, 0);
  }

  /** Drops a winner that failed the check. Those that it beat may now have another chance. */
  void dropWrong(Candidate candidate) {
    drop(candidate);
    waiting.addAll(beaten);
    beaten.clear();
    if (++wrongCount == MOST_WRONG) {
      race.ranking().forEach(race::disqualify);
    }
  }

  private void remember(Candidate candidate, double speedup) {
    if (candidate instanceof Candidate.Tuned tuned) {
      tried.add(tuned);
      history.recordAttempt(subject, tuned.plan().encode(), speedup);
    }
  }

  HotSpot summary(Lab lab, Candidate kept) {
    Origin origin = nest.site().origin();
    return new HotSpot(
        lab.fileOf(origin), origin.line(), share, tried.size(), kept.changes(), race.speedup(kept));
  }
}
