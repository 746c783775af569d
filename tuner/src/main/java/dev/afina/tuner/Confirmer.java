package dev.afina.tuner;

import dev.afina.exec.process.Usage;
import dev.afina.exec.trial.CompilerSettings;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.tuner.compare.LastBits;
import dev.afina.tuner.compare.Yardstick;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.race.RunTimes;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import dev.afina.tuner.result.RunResult;
import dev.afina.tuner.result.Samples;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.DoubleSupplier;
import java.util.stream.IntStream;

/**
 * Confirms a verified candidate on fresh runs, and compares the results of each with the
 * original's.
 */
record Confirmer(Evaluator evaluator, OutputVerifier verifier) {
  /** Runs on one thread only explain the gain, so they get little time. */
  private static final double ONE_THREAD_SECONDS = 0.5;

  private static final int MOST_ONE_THREAD_RUNS = 3;
  private static final int ENOUGH_ROUNDS = 4;

  /** A single run of the original may have been a slow one, which its interval cannot show. */
  private static final double LEAST_GAIN_ON_ONE_RUN = 1.25;

  /**
   * Against the base. The search expects the candidate to run in {@code tunedShare} of its time.
   */
  Conclusion againstBase(
      Verified verified, boolean addsThreads, double tunedShare, BudgetPlanner planner)
      throws IOException, CheckFailure {
    Configuration base = verifier.base().configuration();
    // The runs that the check has made count too, where there is no time for enough others.
    Confirmation before = Confirmation.NONE;
    if (planner.rounds(tunedShare).count() < ENOUGH_ROUNDS && evaluator.runner().moves() == 0) {
      before =
          new Confirmation(
              verifier
                  .originals()
                  .takeLatest()
                  .filter(_ -> base.equals(Configuration.ORIGINAL))
                  .stream()
                  .toList(),
              verified.run().stream().toList(),
              Optional.empty());
      planner.noteConfirmingRuns(before);
    }
    boolean changesSources = verifier.changesSources(verified.configuration());
    boolean baseThreaded = changesSources && evaluator.originalUsesThreads();
    boolean tunedThreaded = baseThreaded || addsThreads;
    List<Double> tunedAlone =
        tunedThreaded
            ? onOneThread(verified.configuration(), () -> planner.spareSeconds(tunedShare))
            : List.of();
    List<Double> baseAlone =
        baseThreaded ? onOneThread(base, () -> planner.spareSeconds(tunedShare)) : List.of();
    Confirmation runs = run(base, verified, planner.rounds(tunedShare), before);
    Optional<Rounds> more = planner.roundsForNoise(runs, tunedShare);
    if (more.isPresent()) {
      runs = run(base, verified, more.get(), runs);
    }
    return conclude(
        runs,
        verified,
        addsThreads,
        baseThreaded || !changesSources ? baseAlone : runs.originalSeconds(),
        tunedThreaded || !changesSources ? tunedAlone : runs.candidateSeconds());
  }

  /** A whole stack against the original, since a product of speed-ups is no measurement. */
  Conclusion againstOriginal(Verified verified, Rounds rounds) throws IOException, CheckFailure {
    return conclude(
        run(Configuration.ORIGINAL, verified, rounds, Confirmation.NONE),
        verified,
        false,
        List.of(),
        List.of());
  }

  Confirmation run(Configuration reference, Verified verified, Rounds rounds, Confirmation before)
      throws IOException, CheckFailure {
    Confirmation runs =
        Confirmation.run(
            new Confirmation.Sides() {
              @Override
              public Outcome runOriginal(double limitSeconds) throws IOException {
                return reference.equals(Configuration.ORIGINAL)
                    ? verifier.originals().repeat(limitSeconds)
                    : reference.equals(verifier.base().configuration())
                        ? verifier.timeBase(limitSeconds)
                        : evaluator.time(reference, limitSeconds);
              }

              @Override
              public Outcome runCandidate(double limitSeconds) throws IOException {
                return evaluator.run(verified.configuration(), limitSeconds);
              }

              @Override
              public Optional<String> fault(Outcome candidate) throws IOException {
                return verifier.difference(verified, candidate);
              }

              @Override
              public int moves() {
                return evaluator.runner().moves();
              }
            },
            evaluator.budget(),
            rounds,
            before);
    if (runs.fault().isPresent()) {
      throw new CheckFailure(runs.fault().get());
    }
    return runs;
  }

  private Conclusion conclude(
      Confirmation runs,
      Verified verified,
      boolean addsThreads,
      List<Double> baseAlone,
      List<Double> tunedAlone) {
    Speedup speedup =
        runs.speedup()
            .filter(found ->
                runs.original().size() > 1
                    || !found.showsGain()
                    || found.low() > LEAST_GAIN_ON_ONE_RUN)
            .orElseThrow(() -> NoWinner.outOfTime("confirm the winner"));
    List<RunTimes> times = runs.byRun();
    List<RunResult> each =
        IntStream.range(0, times.size())
            .mapToObj(run -> RunResult.of(evaluator.workload().runs().get(run), times.get(run)))
            .toList();
    Conclusion faster =
        new Conclusion(
            Verdict.FASTER,
            speedup,
            verifier.explain(verified, runs.candidate().size())
                + (addsThreads ? " on " + evaluator.strictThreads() + " threads" : ""),
            verified.tolerance().isExact() ? null : verified.tolerance().relative(),
            changesCode(verified.configuration())
                ? verified.yardstick().map(Yardstick::lastBits).orElse(LastBits.IDENTICAL)
                : null,
            new Samples(runs.originalSeconds(), runs.candidateSeconds(), baseAlone, tunedAlone),
            new Conclusion.Usages(usageOf(runs.original()), usageOf(runs.candidate())),
            each);
    return whyNot(speedup, each)
        .or(() ->
            Optional.of("the best candidate makes the server slower under its load")
                .filter(_ -> runs.losesUnderLoad()))
        .map(faster::lost)
        .orElse(faster);
  }

  private static boolean changesCode(Configuration winner) {
    return !winner.sources().isEmpty()
        || !winner.compile().withoutLinking().equals(CompilerSettings.USERS);
  }

  private static List<Usage> usageOf(List<Outcome> runs) {
    return runs.stream().map(Outcome::usage).toList();
  }

  /** Why the runs do not confirm the candidate, if they do not. */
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

  private List<Double> onOneThread(Configuration configuration, DoubleSupplier spareSeconds)
      throws IOException, CheckFailure {
    Configuration alone = configuration.withEnvironment(new Threading(1, 1).bound());
    List<Double> seconds = new ArrayList<>();
    double deadline = evaluator.budget().elapsed() + ONE_THREAD_SECONDS;
    while (seconds.size() < MOST_ONE_THREAD_RUNS && evaluator.budget().elapsed() < deadline) {
      Outcome outcome = evaluator.time(alone, spareSeconds.getAsDouble());
      if (!evaluator.endsWell(outcome)) {
        // An original with OpenMP of its own may need its threads.
        if (outcome.ranOutOfTime() || evaluator.originalUsesThreads()) {
          break;
        }
        throw new CheckFailure("on one thread, the program " + outcome.ending().phrase());
      }
      seconds.add(outcome.seconds());
    }
    return seconds;
  }
}
