package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.afina.build.Build;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Origin;
import dev.afina.tuner.race.Race;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Gatherers;
import java.util.stream.Stream;

/** Times the whole workload with each factor in turn, beside the original, for some rounds. */
final class FactorRace {
  /** The original runs as the contender that is no entrant. */
  private static final Optional<Entrant> ORIGINAL = Optional.empty();

  private static final int LEAST_ROUNDS = 3;
  private static final int MOST_ROUNDS = 9;

  /** Rounds that end within this time are cheap enough to be run only against noise. */
  private static final double CHEAP_SECONDS = 10;

  private static final int RUNS_UNTIL_HUNG = 4;
  private static final double HANG_SLACK_SECONDS = 5;

  private final Lab lab;
  private final Origin loop;
  private final Threading threading;
  private final BudgetPlanner timetable;
  private final Map<Optional<Entrant>, Snapshot> builds = new HashMap<>();
  private final List<Ending> endings;
  private final Race<Optional<Entrant>> race;

  /** Times the original once. */
  FactorRace(Lab lab, Origin loop, Threading threading, BudgetPlanner timetable) throws IOException {
    this.lab = lab;
    this.loop = loop;
    this.threading = threading;
    this.timetable = timetable;
    builds.put(ORIGINAL, lab.program().original());
    Outcome first = run(ORIGINAL, timetable.remaining());
    if (first.ranOutOfTime()) {
      throw NoWinner.outOfTime("time the factors");
    }
    endings = first.endings();
    race =
        new Race<>(ORIGINAL, first.seconds(), entrant -> entrant.map(Entrant::codeSize).orElse(0));
  }

  void run(List<Entrant> entrants) throws IOException {
    for (List<Entrant> group :
        entrants.stream().gather(Gatherers.windowFixed(lab.program().buildsAtOnce())).toList()) {
      if (window() > race.seconds(ORIGINAL)) {
        enter(group);
      }
    }
    if (builds.size() == 1 && window() <= race.seconds(ORIGINAL)) {
      throw NoWinner.outOfTime("time the factors");
    }
    double roundSeconds = race.ranking().stream().mapToDouble(race::seconds).sum();
    int rounds = Math.clamp((long) (CHEAP_SECONDS / roundSeconds), LEAST_ROUNDS, MOST_ROUNDS);
    for (int round = 1; round < rounds; round++) {
      // If time runs out, it is the slowest that go without.
      time(ORIGINAL);
      for (Optional<Entrant> contender : race.ranking()) {
        if (contender.isPresent()) {
          time(contender);
        }
      }
    }
  }

  private double window() {
    return timetable.searchSeconds(leadersShare(), false);
  }

  private void enter(List<Entrant> group) throws IOException {
    double start = timetable.now();
    double limit = Math.min(window(), timetable.buildLimit());
    List<Build> made = lab.program().build(group.stream().map(Entrant::plain).toList(), limit);
    timetable.noteTunedBuild(timetable.now() - start);
    for (int index = 0; index < group.size(); index++) {
      Entrant entrant = group.get(index);
      switch (made.get(index)) {
        case Build.Made build -> {
          builds.put(Optional.of(entrant), build.files());
          time(Optional.of(entrant));
        }
        case Build.Failed failed -> drop(entrant, MissedReason.CANDIDATE_NOT_BUILT, failed.cause());
      }
    }
  }

  private void time(Optional<Entrant> contender) throws IOException {
    double usual = race.seconds(race.ranking().contains(contender) ? contender : ORIGINAL);
    if (window() <= usual) {
      return;
    }
    double hung = RUNS_UNTIL_HUNG * race.seconds(ORIGINAL) + HANG_SLACK_SECONDS;
    double limit = Math.min(hung, window());
    Outcome outcome = run(contender, limit);
    if (outcome.endings().equals(endings)) {
      race.record(contender, outcome.seconds());
    } else if (contender.isPresent() && !(outcome.ranOutOfTime() && limit < hung)) {
      drop(contender.get(), MissedReason.CANDIDATE_FAILED, outcome.ending().phrase());
    }
  }

  private Outcome run(Optional<Entrant> contender, double limitSeconds) throws IOException {
    return lab.executor()
        .run(lab.trial(requireNonNull(builds.get(contender)), threading.bound(), limitSeconds));
  }

  void drop(Entrant entrant, MissedReason missed, String cause) {
    lab.report(missed.at(loop, "factor " + entrant.factor().label(), cause).reason());
    race.disqualify(Optional.of(entrant));
  }

  /** The shortest of the fastest entrants, if it clearly beats the original. */
  Optional<Entrant> leader() {
    return race.winner();
  }

  /** The leader's run time, as a share of the original's. */
  double leadersShare() {
    return 1 / race.speedup(race.winner());
  }

  Snapshot buildOf(Entrant entrant) {
    return requireNonNull(builds.get(Optional.of(entrant)));
  }

  List<FactorChoice.Standing> standings() {
    Stream<FactorChoice.Standing> factors =
        race.ranking().stream()
            .flatMap(Optional::stream)
            .sorted(comparing(Entrant::factor, Factor.ORDER))
            .map(entrant -> standing(entrant.factor().label(), Optional.of(entrant)));
    return Stream.concat(Stream.of(standing("original", ORIGINAL)), factors).toList();
  }

  private FactorChoice.Standing standing(String label, Optional<Entrant> contender) {
    return new FactorChoice.Standing(label, race.seconds(contender), race.timingCount(contender));
  }
}
