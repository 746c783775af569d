package dev.afina.jit.tune;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.jit.jvm.Launcher;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.search.Candidate;
import dev.afina.jit.search.Effects;
import dev.afina.jit.search.Search;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Confirms the search's winner by fresh runs, and checks the output of each of them. */
record FinalRace(Launcher launcher, Referee referee, Budget budget, Progress progress) {
  /** The runs may take this many times as long as is expected. */
  static final double ROOM = 1.12;

  /** Two for the interval, and the rest for bad luck. */
  private static final double DEVIATIONS = 4;

  private static final double LEAST_GAIN = 0.01;
  private static final int FEWEST_ROUNDS = 5;
  private static final int MOST_ROUNDS = 40;

  record Finalist(Candidate candidate, Setup setup) {}

  Finding run(Search search, Optional<Finalist> finalist, List<Milestone> milestones)
      throws IOException {
    if (finalist.isEmpty()) {
      return Finding.without(
          Verdict.NO_GAIN,
          search.runCount() == 1
              ? "no candidate could be timed and checked; give a larger --budget"
              : "no setup was faster than the JVM's own, in %d runs".formatted(search.runCount()));
    }
    progress.step("confirming the winner");
    Candidate candidate = finalist.get().candidate();
    Confirmation runs = confirm(finalist.get(), search.effects());
    Optional<String> objection = referee.objection(runs, candidate.name());
    boolean confirmed = objection.isEmpty();
    return new Finding(
        confirmed ? Verdict.FASTER : Verdict.NO_GAIN,
        objection.orElse(referee.verification(runs.candidate().size())),
        confirmed ? Optional.of(finalist.get().setup()) : Optional.empty(),
        confirmed ? Change.of(candidate.choices(), search.effects()) : List.of(),
        runs,
        milestones);
  }

  private Confirmation confirm(Finalist finalist, Effects effects) throws IOException {

    return Confirmation.run(
        launcher.executor(),
        budget,
        launcher.command().trial(budget.remaining()),
        launcher.under(finalist.setup()).trial(budget.remaining()),
        rounds(effects, finalist.candidate(), referee.originalSeconds(), budget.remaining()));
  }

  /** Enough to show even the cautious estimate through the noise that the search has met. */
  static Rounds rounds(
      Effects effects, Candidate candidate, double originalSeconds, double available) {
    double expected = originalSeconds / effects.speedup(candidate);
    double gain = Math.max(LEAST_GAIN, Math.log(effects.cautiousSpeedup(candidate)));
    double wanted = FEWEST_ROUNDS + 2 * Math.pow(DEVIATIONS * effects.noise() / gain, 2);
    int count =
        (int) Math.min(Math.min(wanted, MOST_ROUNDS), available / (originalSeconds + expected));
    Rounds usual = Rounds.fitting(originalSeconds, expected, available);
    return count > usual.count() ? new Rounds(count, 1) : usual;
  }
}
