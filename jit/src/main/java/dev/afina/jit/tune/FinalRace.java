package dev.afina.jit.tune;

import dev.afina.core.Budget;
import dev.afina.core.Progress;
import dev.afina.core.race.Confirmation;
import dev.afina.core.race.Rounds;
import dev.afina.core.race.Speedup;
import dev.afina.core.result.Milestone;
import dev.afina.core.result.Verdict;
import dev.afina.core.trial.Outcome;
import dev.afina.jit.jvm.Launcher;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.search.Candidate;
import dev.afina.jit.search.Effects;
import dev.afina.jit.search.Search;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Confirms the search's winner by fresh runs, and checks the output of each of them. */
record FinalRace(Launcher launcher, Referee referee, Budget budget, Progress progress) {
  /** The runs may take this many times as long as is expected. */
  static final double ROOM = 1.12;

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
    for (Outcome original : runs.original()) {
      referee.learn(original);
    }
    for (Outcome run : runs.candidate()) {
      Optional<String> difference = referee.difference(run);
      if (difference.isPresent()) {
        return Finding.without(Verdict.NO_GAIN, "with the fastest setup, " + difference.get());
      }
    }
    boolean confirmed = runs.speedup().filter(Speedup::showsGain).isPresent();
    return new Finding(
        confirmed ? Verdict.FASTER : Verdict.NO_GAIN,
        confirmed ? verification(runs) : "fresh runs did not confirm " + candidate.name(),
        confirmed ? Optional.of(finalist.get().setup()) : Optional.empty(),
        confirmed ? Change.of(candidate, search.effects()) : List.of(),
        runs,
        milestones);
  }

  private Confirmation confirm(Finalist finalist, Effects effects) throws IOException {
    double original = referee.originalSeconds();
    double expected = original / effects.speedup(finalist.candidate());
    double cautious = original / effects.cautiousSpeedup(finalist.candidate());
    // The count goes by the cautious estimate, and the time that it needs by the likely one.
    double available = budget.remaining() * (original + cautious) / (original + expected);
    return Confirmation.run(
        launcher.executor(),
        budget,
        launcher.command().trial(budget.remaining()),
        launcher.under(finalist.setup()).trial(budget.remaining()),
        Rounds.fitting(original, cautious, available));
  }

  private String verification(Confirmation runs) {
    String same = "the same output and exit status in %d runs".formatted(runs.candidate().size());
    return referee.maskedCount() == 0
        ? same
        : same + ", but for what varies between runs of the original";
  }
}
