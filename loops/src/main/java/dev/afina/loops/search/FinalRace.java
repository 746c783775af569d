package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.exec.Budget;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.RunTimes;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Samples;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Confirms a finalist on fresh runs of the real builds. */
record FinalRace(Lab lab, Check check, Threading threading, Budget budget, BudgetPlanner timetable) {

  /** Runs on one thread only explain the gain, so they get little time. */
  private static final double ONE_THREAD_SECONDS = 0.5;

  private static final int MOST_ONE_THREAD_RUNS = 3;

  /** The search expects the finalist to run in {@code tunedShare} of the original's time. */
  Conclusion run(Finalist finalist, double tunedShare, boolean originalUsesThreads)
      throws IOException {
    lab.progress().step("confirming on fresh runs");
    Trial original = lab.trial(lab.program().original(), threading.bound(), budget.remaining());
    Trial tuned = lab.trial(finalist.build(), threading.bound(), budget.remaining());
    check.freshOriginal().ifPresent(run -> timetable.noteConfirmingRun(run.seconds()));
    boolean originalThreaded = threading.threads() > 1 && originalUsesThreads;
    boolean tunedThreaded = originalThreaded || finalist.usesThreads();
    List<Double> tunedAlone = tunedThreaded ? onOneThread(tuned, tunedShare) : List.of();
    List<Double> originalAlone = originalThreaded ? onOneThread(original, tunedShare) : List.of();

    Confirmation runs =
        Confirmation.run(
            lab.executor(),
            budget,
            original,
            tuned,
            timetable.rounds(tunedShare),
            check.freshOriginal());
    if (runs.fault().isPresent()) {
      throw new NoWinner(
          Verdict.NO_GAIN,
          "under your flags, the tuned program "
              + runs.fault().get().ending().phrase()
              + ", unlike the original");
    }
    Speedup speedup = runs.speedup().orElseThrow(() -> NoWinner.outOfTime("confirm the winner"));
    Samples samples =
        new Samples(
            runs.originalSeconds(),
            runs.candidateSeconds(),
            originalThreaded ? originalAlone : runs.originalSeconds(),
            tunedThreaded ? tunedAlone : runs.candidateSeconds());
    List<RunResult> each = runResults(lab.program().runs(), runs);
    return whyNot(speedup, each)
        .map(why ->
            new Conclusion(
                Verdict.NO_GAIN,
                why,
                Tolerance.EXACT,
                Optional.of(speedup),
                samples,
                each,
                List.of()))
        .orElseGet(() ->
            new Conclusion(
                Verdict.FASTER,
                check.verified(finalist.tolerance())
                    + (finalist.usesThreads() ? " on " + check.threads() + " threads" : ""),
                finalist.tolerance(),
                Optional.of(speedup),
                samples,
                each,
                finalist.changes(lab.program())));
  }

  static List<RunResult> runResults(List<Run> workload, Confirmation runs) {
    List<RunTimes> legs = runs.legs();
    return IntStream.range(0, legs.size())
        .mapToObj(run -> RunResult.of(workload.get(run), legs.get(run)))
        .toList();
  }

  /** Why the finalist is not confirmed, if it is not. */
  static Optional<String> whyNot(Speedup whole, List<RunResult> runs) {
    for (int index = 0; index < runs.size(); index++) {
      RunResult run = runs.get(index);
      if (runs.size() > 1 && run.lost()) {
        return Optional.of(
            String.format(
                Locale.ROOT,
                "the best candidate takes %.2f times as long as the original in run %d (%s), and a"
                    + " winner may lose on none",
                1 / run.speedup().estimate(),
                index + 1,
                run.command()));
      }
    }
    return whole.showsGain()
        ? Optional.empty()
        : Optional.of("fresh runs did not confirm that the best candidate is faster");
  }

  private List<Double> onOneThread(Trial trial, double tunedShare) throws IOException {
    Trial alone = lab.trial(trial.files(), threading.withThreads(1).bound(), budget.remaining());
    List<Double> seconds = new ArrayList<>();
    double deadline = budget.elapsed() + ONE_THREAD_SECONDS;
    while (seconds.size() < MOST_ONE_THREAD_RUNS && budget.elapsed() < deadline) {
      Outcome outcome = lab.executor().run(alone.within(timetable.spareSeconds(tunedShare)));
      if (!outcome.ending().exited()) {
        break;
      }
      seconds.add(outcome.seconds());
    }
    return seconds;
  }
}
