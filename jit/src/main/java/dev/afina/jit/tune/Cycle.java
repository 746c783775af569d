package dev.afina.jit.tune;

import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.trial.Outcome;
import dev.afina.jit.jvm.Jvm;
import dev.afina.jit.jvm.Launcher;
import dev.afina.jit.jvm.Setup;
import dev.afina.jit.plan.Assignment;
import dev.afina.jit.search.Axis;
import dev.afina.jit.search.Candidate;
import dev.afina.jit.search.Choice;
import dev.afina.jit.search.Effects.Timing;
import dev.afina.jit.search.Menu;
import dev.afina.jit.search.Search;
import dev.afina.tuner.compare.Referee;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Searches the flags, then the plans under the best of them, and confirms the winner. */
final class Cycle {
  /** More runs than this tell little more, and only make the regression slow. */
  private static final int MOST_RUNS = 120;

  private static final double FLAGS_SHARE = 0.45;
  private static final double CONFIRMATION_SHARE = 0.3;

  /** An archive takes a run and a dump, and must leave time to use it. */
  private static final double ARCHIVE_RUNS = 3;

  private static final double DUMP_SECONDS = 3;

  /** A candidate is stopped when it has taken this many times as long as the original. */
  private static final double PATIENCE = 1.6;

  private final Jvm jvm;
  private final Launcher launcher;
  private final Referee referee;
  private final Setups setups;
  private final Planner planner;
  private final Memory memory;
  private final Budget budget;
  private final Progress progress;
  private final List<Milestone> milestones = new ArrayList<>();
  private List<Change> choices = List.of();
  private Optional<HotMethod.Evidence> evidence = Optional.empty();

  Cycle(
      Jvm jvm,
      Launcher launcher,
      Referee referee,
      Setups setups,
      Planner planner,
      Memory memory,
      Budget budget,
      Progress progress) {
    this.jvm = jvm;
    this.launcher = launcher;
    this.referee = referee;
    this.setups = setups;
    this.planner = planner;
    this.memory = memory;
    this.budget = budget;
    this.progress = progress;
  }

  Finding run(List<Choice> menu) throws IOException {
    if (menu.isEmpty()) {
      return Finding.without(
          Verdict.NOTHING_TO_TRY, "your own flags settle all that Afina would try");
    }
    Search search =
        new Search(
            menu, new Timing(Candidate.ORIGINAL, referee.originalSeconds(), budget.elapsed()));
    memory.leader().ifPresent(search::resumeFrom);

    progress.step("racing JVM-wide flags");
    race(search, (1 - FLAGS_SHARE) * spareSeconds(search), (int) (FLAGS_SHARE * MOST_RUNS));
    if (Menu.allowsPlans(jvm) && spareSeconds(search) > 2 * archiveSeconds()) {
      progress.step("profiling the compilers");
      // Each plan may need an archive, and would need another for the other headers.
      search.settle(Axis.HEADERS);
      Optional<Setup> flags = setups.of(search.bestWithC2());
      if (flags.isPresent()) {
        evidence = planner.profile(flags.get(), referee.originalSeconds());
        evidence.map(Planner::propose).orElse(List.of()).forEach(search::add);
      }
      progress.step("racing plans for methods");
    }
    race(search, 0, MOST_RUNS);
    choices = Change.of(search.tried(), search.effects());
    return new FinalRace(launcher, referee, budget, progress)
        .run(search, readyBest(search), milestones);
  }

  /** What each choice gained, once the cycle has run. */
  List<Change> choices() {
    return choices;
  }

  /** None if there was no time for a profile. */
  List<HotMethod> methods(Finding finding) {
    Assignment plans = finding.winner().map(Setup::plans).orElse(Assignment.NONE);
    return evidence.map(seen -> seen.hottest(plans)).orElse(List.of());
  }

  /** Times candidates until only {@code keptSeconds} are spare. */
  private void race(Search search, double keptSeconds, int mostRuns) throws IOException {
    for (int turn = search.runCount();
        turn < mostRuns && spareSeconds(search) - keptSeconds > expectedSeconds(search);
        turn++) {
      Candidate next = search.next();
      if (!setups.isReady(next) && spareSeconds(search) < archiveSeconds()) {
        next = ready(next);
      }
      Optional<Setup> setup = setups.of(next);
      if (setup.isPresent()) {
        time(next, setup.get(), search);
      } else {
        progress.refuse("no-archive", "the JVM could not archive the program's classes");
        setups.obstacles(next).forEach(search::ban);
      }
    }
  }

  private void time(Candidate candidate, Setup setup, Search search) throws IOException {
    double limit = Math.min(PATIENCE * referee.originalSeconds() + 1, budget.remaining());
    Outcome run = launcher.run(launcher.under(setup), limit);
    Timing timing = new Timing(candidate, run.seconds(), budget.elapsed());
    Optional<String> objection = run.ranOutOfTime() ? Optional.empty() : referee.objection(run);
    run.discardOutputs();
    if (objection.isPresent()) {
      for (Choice guilty : search.recordFault(candidate)) {
        progress.refuse(
            "candidate-wrong",
            "not "
                + guilty.name()
                + ", since with it "
                + objection.get()
                + "; if that may differ, use --ignore");
      }
      return;
    }
    search.record(timing, !run.ranOutOfTime());
    Candidate best = search.best();
    double speedup = search.effects().speedup(best);
    memory.remember(best, speedup);
    if (milestones.isEmpty() || speedup > milestones.getLast().speedup()) {
      milestones.add(new Milestone(budget.elapsed(), speedup));
    }
  }

  private Optional<FinalRace.Finalist> readyBest(Search search) throws IOException {
    Candidate best = ready(search.best());
    return best.equals(Candidate.ORIGINAL)
        ? Optional.empty()
        : setups.of(best).map(setup -> new FinalRace.Finalist(best, setup));
  }

  /** {@code candidate} without as little as it takes to need no new archive. */
  private Candidate ready(Candidate candidate) {
    return Stream.of(
            candidate,
            candidate.only(choice -> choice.axis() != Axis.HEADERS),
            candidate.only(choice -> choice.plans().equals(Assignment.NONE)),
            candidate.only(choice -> choice.axis() != Axis.ARCHIVE))
        .filter(setups::isReady)
        .findFirst()
        .orElseThrow();
  }

  private double archiveSeconds() {
    return ARCHIVE_RUNS * referee.originalSeconds() + DUMP_SECONDS;
  }

  private double expectedSeconds(Search search) {
    return referee.originalSeconds() / search.effects().speedup(search.best());
  }

  /** What the confirmation leaves of the budget. */
  private double spareSeconds(Search search) {
    double original = referee.originalSeconds();
    Rounds rounds =
        FinalRace.rounds(
            search.effects(), search.best(), original, CONFIRMATION_SHARE * budget.total());
    return budget.remaining() - FinalRace.ROOM * rounds.seconds(original, expectedSeconds(search));
  }
}
