package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.build.Variant;
import dev.afina.exec.Budget;
import dev.afina.exec.trial.Threading;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** One pass from the legal factors of a loop to a choice: profile, race, check and confirm. */
final class FactorCycle {
  private final ChosenLoop loop;
  private final Lab lab;
  private final Survey survey;
  private final Budget budget;
  private final BudgetPlanner timetable;
  private Optional<FactorRace> started = Optional.empty();

  FactorCycle(ChosenLoop loop, Lab lab, Survey survey, Budget budget, BudgetPlanner timetable) {
    this.loop = loop;
    this.lab = lab;
    this.survey = survey;
    this.budget = budget;
    this.timetable = timetable;
  }

  FactorChoice run(List<Entrant> entrants) throws IOException {
    try {
      return choose(entrants);
    } catch (NoWinner end) {
      return choice(Conclusion.of(end), Optional.empty());
    }
  }

  private FactorChoice choose(List<Entrant> entrants) throws IOException {
    lab.progress().step("timing the original");
    Profile profile = Profile.take(lab, survey, budget);
    budget.fitTo(profile.seconds());
    Optional<ProbedNest> nest = profile.nests().stream().findFirst();
    if (nest.isPresent() && profile.run().of(nest.get()).calls() == 0) {
      throw new NoWinner(Verdict.NOTHING_TO_TRY, "the workload never runs this loop");
    }
    Threading threading = lab.threading(profile.run().processesAtOnce());
    timetable.noteRun(profile.seconds());
    budget.announce(profile.seconds(), lab.progress());

    lab.progress().step("recording the original's results");
    ChosenLoop probed = nest.isPresent() ? loop.inside(nest.get(), timetable.solverLimit()) : loop;
    Check check = new Check(lab, profile, profile.nests(), probed.checking(), threading, timetable);
    lab.progress().step("racing " + entrants.size() + " factors");
    FactorRace race = new FactorRace(lab, loop.site().origin(), threading, timetable);
    started = Optional.of(race);
    race.run(entrants);

    while (race.leader().isPresent()) {
      Entrant leader = race.leader().get();
      Optional<Finalist> finalist = verify(leader, probed, check, race);
      if (finalist.isPresent()) {
        Conclusion conclusion =
            new FinalRace(lab, check, threading, budget, timetable)
                .run(finalist.get(), race.leadersShare(), survey.authorUsesOpenMp());
        return choice(conclusion, Optional.of(leader));
      }
    }
    throw new NoWinner(Verdict.NO_GAIN, "no factor was clearly faster than the original");
  }

  /** Empty if {@code leader} fails the check, which takes it out of the race. */
  private Optional<Finalist> verify(Entrant leader, ChosenLoop probed, Check check, FactorRace race)
      throws IOException {
    lab.progress().step("checking the results, bit for bit");
    Variant checking;
    try {
      checking = probed.checking(leader.factor());
    } catch (Refusal refusal) {
      race.drop(leader, MissedReason.CANDIDATE_UNCHECKED, refusal.reason().message());
      return Optional.empty();
    }
    Observation checked = check.run(lab.build(checking, timetable.remaining()));
    Optional<String> fault = check.fault(checked, Tolerance.EXACT);
    if (fault.isPresent()) {
      check.requireDeterministic(Tolerance.EXACT);
      race.drop(leader, MissedReason.CANDIDATE_WRONG, fault.get());
      return Optional.empty();
    }
    return Optional.of(new Finalist(leader.plain(), race.buildOf(leader), Tolerance.EXACT, false));
  }

  private FactorChoice choice(Conclusion conclusion, Optional<Entrant> leader) {
    return new FactorChoice(
        loop.site().origin(),
        started.map(FactorRace::standings).orElse(List.of()),
        leader
            .filter(_ -> conclusion.verdict() == Verdict.FASTER)
            .map(entrant ->
                new FactorChoice.Winner(
                    entrant.factor().label(), entrant.summary(), conclusion.changes().getFirst())),
        conclusion.speedup(),
        conclusion.explanation());
  }
}
