package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.build.Flavour;
import dev.afina.exec.Budget;
import dev.afina.exec.trial.Threading;
import dev.afina.frontend.Directives;
import dev.afina.tuner.result.Milestone;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One pass from a surveyed program to a conclusion: profile, search, check and confirm. */
final class Cycle {
  private final Scout scout;
  private final Lab lab;
  private final Budget budget;
  private final BudgetPlanner timetable;
  private Threading threading;

  /** Those that the conclusion is about, among which regions may stand for their members. */
  private HotNests nests = new HotNests();

  private List<HotSpot> hotSpots = List.of();
  private List<Milestone> progress = List.of();

  Cycle(Scout scout, Lab lab, Budget budget, BudgetPlanner timetable) {
    this.scout = scout;
    this.lab = lab;
    this.budget = budget;
    this.timetable = timetable;
    threading = lab.threading(1);
  }

  Conclusion run() throws IOException {
    try (HotNests _ = nests) {
      Conclusion conclusion;
      try {
        conclusion = tune();
      } catch (NoWinner end) {
        conclusion = Conclusion.of(end);
      }
      Map<HotNest, Candidate> kept =
          conclusion.verdict() == Verdict.FASTER ? nests.winners() : Map.of();
      hotSpots =
          nests.all().stream()
              .map(nest -> nest.summary(lab, kept.getOrDefault(nest, new Candidate.Original())))
              .toList();
      progress = Milestones.of(nests.all().stream().map(HotNest::gains).toList());
      return conclusion;
    }
  }

  private Conclusion tune() throws IOException {
    lab.progress().step("timing the original");
    Profile profile = scout.find(nests);
    threading = lab.threading(profile.run().processesAtOnce());
    timetable.noteRun(profile.seconds());
    announce(profile);
    Search search = new Search(lab, nests, profile, threading, timetable);
    Fusion fusion = new Fusion(scout, nests, profile, threading);
    if (!search.open() && !fusion.hasNeighbours()) {
      throw search.withoutAWinner();
    }
    lab.progress().step("recording the original's results");
    List<ProbedNest> probed = nests.all().stream().map(HotNest::nest).toList();
    Check check =
        new Check(
            lab, profile, probed, nests.probed(Flavour.CHECKING, Map.of()), threading, timetable);
    fusion.reserveTime();
    search.run();
    Optional<Fusion.Fused> fused = fusion.race();
    if (fused.isPresent()) {
      nests = fused.get().nests();
      return confirm(fused.get().finalist(), fused.get().check());
    }
    if (fusion.hasNeighbours()) {
      search.run();
    }
    return confirm(Finalist.choose(lab, nests, search, check, timetable), check);
  }

  private Conclusion confirm(Finalist finalist, Check check) throws IOException {
    return new FinalRace(lab, check, threading, budget, timetable)
        .run(finalist, nests.predictedShare(), scout.survey().authorUsesOpenMp());
  }

  private void announce(Profile profile) {
    budget.announce(profile.seconds(), lab.progress());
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

  List<Milestone> progress() {
    return progress;
  }
}
