package dev.afina.tuner;

import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.race.Race;
import dev.afina.tuner.result.Milestone;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Gatherers;

/**
 * The search for a short list of candidates. Whole runs are timed in rounds beside the base, and
 * after each round the slowest leave.
 *
 * @param <C> the kind of candidate
 */
public abstract class RaceSearch<C extends Candidate> implements Search<C> {
  /** The base's few timings may hide a small gain, for which the confirmation is then sized. */
  private static final double LEAST_SPEEDUP = 1.01;

  /**
   * Which candidate leads, and for how many rounds they race.
   *
   * @param leastGain if above 0, the leader must gain so much, and a tie goes to the shortest
   *     source
   */
  public record Rule(double leastGain, int mostRounds) {
    /** The fastest, however small its gain. */
    public static final Rule FASTEST = new Rule(0, 24);

    /** For a change that someone has to read. */
    public static final Rule CLEAR_GAIN = new Rule(Race.CLEAR_GAIN, 5);
  }

  /**
   * A candidate's place in the race.
   *
   * @param seconds the median of its {@code runs}
   */
  public record Standing(
      String done, List<String> flags, double speedup, double seconds, int runs) {}

  private final SearchContext context;
  private final Rule rule;

  /** The base is the contender that is no candidate. */
  private final Race<Optional<C>> race;

  private final List<Milestone> progress = new ArrayList<>();
  private List<C> field = List.of();
  private OptionalDouble keptForRounds = OptionalDouble.empty();
  private Optional<String> lastFault = Optional.empty();
  private int round;

  protected RaceSearch(SearchContext context, Rule rule) throws IOException {
    this.context = context;
    this.rule = rule;
    race =
        new Race<>(
            Optional.empty(),
            context.baseScore(),
            contender -> contender.map(this::codeSize).orElse(0));
  }

  /** One that takes {@code candidates} in their order, as far as the time reaches. */
  public static <C extends Candidate> RaceSearch<C> of(
      SearchContext context, Rule rule, List<C> candidates) throws IOException {
    Iterator<List<C>> rest =
        candidates.stream()
            .gather(Gatherers.windowFixed(context.program().buildsAtOnce()))
            .iterator();
    return new RaceSearch<>(context, rule) {
      @Override
      protected List<C> propose() {
        return rest.hasNext() ? rest.next() : List.of();
      }
    };
  }

  /** Makes the next candidates, the likeliest winners first. None ends the list. */
  protected abstract List<C> propose() throws IOException;

  private int codeSize(C candidate) {
    return candidate.applyTo(context.base()).sources().values().stream()
        .mapToInt(String::length)
        .sum();
  }

  @Override
  public List<C> ask() throws IOException {
    double left = secondsLeft(context.planner());
    if (round == 0) {
      keptForRounds = OptionalDouble.of(keptForRounds.orElse(left / 2));
      List<C> next =
          left > keptForRounds.getAsDouble() || (left > 0 && ranking().isEmpty())
              ? propose()
              : List.of();
      if (!next.isEmpty()) {
        return next;
      }
      field = ranking();
      if (field.size() > 1) {
        context.progress().step("racing " + field.size() + " candidates");
      }
    }
    int staying = round < 2 ? field.size() : Math.max(2, field.size() * 3 / 4);
    field =
        ranking().stream()
            .filter(field::contains)
            .filter(
                candidate -> Race.NOISE * race.speedup(Optional.of(candidate)) >= rule.leastGain())
            .limit(staying)
            .toList();
    round++;

    left = secondsLeft(context.planner());
    boolean settled =
        field.isEmpty() || (field.size() == 1 && round > 1 && race.inDoubt().isEmpty());
    if (settled
        || round > rule.mostRounds()
        || left
            < context.baseSeconds()
                + context.planner().tunedSeconds(1 / race.speedup(Optional.of(field.getFirst())))) {
      return List.of();
    }
    Outcome base = context.verifier().timeBase(left);
    if (!base.ranOutOfTime()) {
      race.record(Optional.empty(), context.scoreOf(base));
    }
    return field;
  }

  @Override
  public void tell(C candidate, Measurement measurement) throws IOException {
    switch (measurement) {
      case NotBuilt notBuilt ->
          drop(
              candidate, "candidate-not-built", "it does not build: " + notBuilt.failure().cause());
      case Wrong wrong -> reject(candidate, wrong.failure());
      case Ran ran when ran.cutShort() -> {}
      case Ran ran when ran.outcome().ranOutOfTime() ->
          drop(candidate, "candidate-failed", "with it the program did not end in time");
      case Ran ran -> {
        race.record(Optional.of(candidate), context.scoreOf(ran.outcome()));
        progress.add(
            new Milestone(context.planner().now(), race.speedup(race.ranking().getFirst())));
      }
    }
  }

  @Override
  public void reject(C candidate, CheckFailure failure) {
    lastFault = Optional.of(failure.difference());
    drop(candidate, "candidate-wrong", "it fails the check: " + failure.difference());
  }

  private void drop(C candidate, String id, String cause) {
    race.disqualify(Optional.of(candidate));
    context
        .progress()
        .refuse(id, "a candidate (" + candidate.description() + ") is dropped, since " + cause);
  }

  /** The candidates that were timed, fastest first. */
  public List<C> ranking() {
    return race.ranking().stream().flatMap(Optional::stream).toList();
  }

  @Override
  public Optional<Leader<C>> leader() {
    // One that has left the race may owe its median to a few lucky runs.
    Optional<C> best =
        rule.leastGain() > 0
            ? race.winner().filter(winner -> race.speedup(Optional.of(winner)) >= rule.leastGain())
            : ranking().stream()
                .filter(field::contains)
                .findFirst()
                .or(() -> ranking().stream().findFirst());
    return best.map(
        candidate -> new Leader<>(candidate, Math.max(LEAST_SPEEDUP, race.speedup(best))));
  }

  @Override
  public NoWinner whyNone() throws IOException {
    if (!ranking().isEmpty()) {
      return NoWinner.noneFaster();
    }
    return lastFault
        .map(NoWinner::noneRight)
        .orElse(
            secondsLeft(context.planner()) > context.baseSeconds()
                ? NoWinner.noneFaster()
                : NoWinner.outOfTime("try a candidate"));
  }

  private List<Standing> standings() {
    return ranking().stream().map(Optional::of).map(this::standing).toList();
  }

  /** That of the base, if there is no {@code contender}. */
  public Standing standing(Optional<C> contender) {
    return new Standing(
        contender.map(Candidate::description).orElse("original"),
        contender.map(Candidate::flags).orElse(List.of()),
        race.speedup(contender),
        race.seconds(contender),
        race.timingCount(contender));
  }

  @Override
  public Findings findings(Optional<C> winner) throws IOException {
    List<Standing> changes = winner.stream().map(_ -> standing(winner)).toList();
    String among =
        ranking().size() > 1 ? "The best of " + ranking().size() + " candidates: " : "The winner: ";
    return new Findings(
        changes,
        Map.of("candidates", standings()),
        List.copyOf(progress),
        changes.stream().map(change -> among + change.done() + ".").toList(),
        List.of());
  }
}
