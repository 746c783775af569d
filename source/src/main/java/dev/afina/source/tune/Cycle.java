package dev.afina.source.tune;

import dev.afina.core.Budget;
import dev.afina.core.history.History;
import dev.afina.core.result.HotSpot;
import dev.afina.core.result.Verdict;
import dev.afina.core.trial.Threading;
import dev.afina.nest.Nest;
import dev.afina.nest.Reason;
import dev.afina.nest.Refusal;
import dev.afina.schedule.Machine;
import dev.afina.schedule.Optimizer;
import dev.afina.source.ThisMachine;
import dev.afina.source.read.Directives;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;

/** One pass from a surveyed program to a conclusion: profile, search, check and confirm. */
final class Cycle {
  private static final int MOST_REASONS = 20;

  /** When the hot nests take less of the run than this, the user is told what was out of reach. */
  private static final double MOST_OF_THE_RUN = 0.5;

  private final Lab lab;
  private final Survey survey;
  private final Budget budget;
  private final Timetable timetable;
  private final History history;
  private final BiFunction<Nest, Duration, Optimizer> optimizers;
  private Threading threading;
  private List<HotSpot> hotSpots = List.of();

  Cycle(
      Lab lab,
      Survey survey,
      Budget budget,
      Timetable timetable,
      History history,
      BiFunction<Nest, Duration, Optimizer> optimizers) {
    this.lab = lab;
    this.survey = survey;
    this.budget = budget;
    this.timetable = timetable;
    this.history = history;
    this.optimizers = optimizers;
    threading = lab.threading(1);
  }

  Conclusion run() throws IOException {
    try (HotNests nests = new HotNests()) {
      Map<HotNest, Candidate> kept = Map.of();
      Conclusion conclusion;
      try {
        conclusion = tune(nests);
        kept = conclusion.verdict() == Verdict.FASTER ? nests.winners() : kept;
      } catch (NoWinner end) {
        conclusion = Conclusion.of(end);
      }
      hotSpots = summaries(nests, kept);
      return conclusion;
    }
  }

  private List<HotSpot> summaries(HotNests nests, Map<HotNest, Candidate> kept) {
    return nests.all().stream()
        .map(nest -> nest.summary(lab, kept.getOrDefault(nest, new Candidate.Original())))
        .toList();
  }

  private Conclusion tune(HotNests nests) throws IOException {
    lab.progress().step("timing the original");
    Profile profile = Profile.take(lab, survey.nests(), budget);
    budget.fitTo(profile.seconds());
    threading = lab.threading(profile.run().processesAtOnce());
    open(nests, profile);
    timetable.noteRun(profile.seconds());
    announce(profile);
    lab.progress().step("recording the original's results");
    Check check = new Check(lab, nests, threading, timetable);
    lab.progress().step("trying candidates");
    Search search = new Search(lab, nests, profile, threading, timetable);
    search.run();
    Finalist finalist = Finalist.choose(lab, nests, search, check, timetable);
    return new FinalRace(lab, profile, check, threading, budget)
        .run(finalist, timetable.rounds(nests.predictedShare()), survey.authorUsesOpenMp());
  }

  /** Adds to {@code nests} each hot nest that has a candidate. */
  private void open(HotNests nests, Profile profile) throws IOException {
    double share = 0;
    for (ProbedNest nest : profile.hot()) {
      Machine machine =
          ThisMachine.describe(
              nest.source().directives() == Directives.OPEN_MP ? threading.threads() : 1);
      try {
        Optimizer optimizer =
            nests.own(optimizers.apply(nest.site().nest(), timetable.solverLimit()));
        HotNest hot = new HotNest(nest, optimizer, machine, profile, history, lab);
        hot.proposeFirst(() -> budget.remaining() > 0);
        nests.add(hot);
        share += profile.share(nest);
      } catch (Refusal refusal) {
        lab.report(refusal.reason());
      }
      if (budget.remaining() <= 0) {
        throw NoWinner.outOfTime("try a candidate");
      }
    }
    if (share < MOST_OF_THE_RUN) {
      report(survey.refusals());
    }
    if (nests.all().isEmpty()) {
      List<ProbedNest> hot = profile.hot();
      report(
          profile.nests().stream()
              .filter(nest -> !hot.contains(nest))
              .map(profile::whyCold)
              .toList());
      throw new NoWinner(Verdict.NOTHING_TO_TRY, whyNothing(profile));
    }
  }

  private String whyNothing(Profile profile) {
    if (profile.nests().isEmpty()) {
      return survey.refusals().isEmpty()
          ? "the program has no loop to work on"
          : "no loop nest is within reach";
    }
    return profile.hot().isEmpty()
        ? "no nest within reach takes enough of the run time"
        : "no hot nest has another legal version";
  }

  private void report(List<Reason> reasons) {
    reasons.stream().limit(MOST_REASONS).forEach(lab::report);
    if (reasons.size() > MOST_REASONS) {
      lab.progress()
          .note("and " + (reasons.size() - MOST_REASONS) + " more; `afina loops` lists every nest");
    }
  }

  private void announce(Profile profile) {
    lab.progress().expect(Duration.ofMillis((long) (1e3 * budget.total())));
    lab.progress()
        .note(
            String.format(
                Locale.ROOT,
                "the original runs for %.2f s; tuning should take %.0f s at most",
                profile.seconds(),
                budget.total()));
    if (lab.program().sources().stream()
        .noneMatch(source -> source.directives() == Directives.OPEN_MP)) {
      lab.progress()
          .note(
              "the build has no OpenMP, so it is tuned for one thread; -fopenmp would allow more");
    } else if (threading.processes() > 1) {
      lab.progress()
          .note(
              threading.processes()
                  + " processes share the cores, so each gets "
                  + threading.threads()
                  + " of them");
    }
  }

  int threads() {
    return threading.threads();
  }

  /** The nests that were searched, once the cycle has run. */
  List<HotSpot> hotSpots() {
    return hotSpots;
  }
}
