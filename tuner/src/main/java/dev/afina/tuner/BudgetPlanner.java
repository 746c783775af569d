package dev.afina.tuner;

import dev.afina.exec.Budget;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Verdict;
import java.time.Duration;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Shares out the budget, so that the search leaves just enough to check and confirm a winner. */
public final class BudgetPlanner {
  private static final double USUAL_BUDGET_SECONDS = 120;
  private static final int SOLVER_CALLS_PER_BUDGET = 8;
  private static final double LEAST_SOLVER_SECONDS = 2;
  private static final int BUILDS_PER_BUDGET = 6;

  /** The most that confirmation may take of the time that is left when the search starts. */
  private static final double CONFIRMATION_SHARE = 0.45;

  /** It takes more than this share only to reach {@link #ENOUGH} rounds. */
  private static final double USUAL_CONFIRMATION_SHARE = 0.3;

  private static final Rounds ENOUGH = new Rounds(6, 1);

  /** A winner that takes more of the original's time than this is likely to be overtaken. */
  public static final double MODEST_SHARE = 0.5;

  /**
   * While the gain is too small to confirm in the time left, the search hopes for this run time.
   */
  private static final double HOPED_SHARE = 0.1;

  /** Runs often take longer than was predicted for them. */
  static final double SLACK = 1.1;

  /** On a busy machine, one run of the original may take this many times as long as another. */
  private static final double SLOW_RUN = 1.7;

  /** The strict build also compiles the hashes, and a leader may have to be built twice. */
  private static final double SLOW_BUILD = 1.5;

  /** The most of its time that the search gives up against such a run. */
  private static final double CUSHION_SHARE = 0.25;

  /** A server's trial takes nearly as long as ever, however much its goal gains. */
  private static final double SERVICE_SHARE = 0.85;

  private final Budget budget;
  private double heldBackSeconds;
  private final double firstBuildSeconds;
  private final boolean isStrict;
  private final double leastShare;
  private double tunedBuildSeconds;
  private double runSeconds;
  private double comparingSeconds;
  private double hashingSeconds;
  private boolean hasSeparatePatch;

  /** Kept back for the original in the strict build. */
  private double recordingSeconds;

  private double leftAtStart;
  private double confirmedSeconds;
  private double noise = Rounds.USUAL_NOISE;

  /** A winner {@code isStrict} if its check takes strict builds of itself and of the original. */
  BudgetPlanner(Budget budget, double firstBuildSeconds, boolean isStrict, boolean isService) {
    leastShare = isService ? SERVICE_SHARE : 0;
    this.isStrict = isStrict;
    this.budget = budget;
    this.firstBuildSeconds = firstBuildSeconds;
  }

  public double now() {
    return budget.elapsed();
  }

  public double remaining() {
    return budget.remaining();
  }

  public void requireTimeFor(String step) {
    if (remaining() <= 0) {
      throw budget.outlastedBy(step);
    }
  }

  /** The budget; but one that is still open for the first run counts as the usual one. */
  public double nominalSeconds() {
    return budget.isOpen() ? USUAL_BUDGET_SECONDS : budget.total();
  }

  public Duration solverLimit() {
    double seconds =
        Math.max(
            LEAST_SOLVER_SECONDS,
            Math.min(nominalSeconds(), USUAL_BUDGET_SECONDS) / SOLVER_CALLS_PER_BUDGET);
    return Duration.ofMillis((long) (1e3 * Math.min(seconds, remaining())));
  }

  /** How long a candidate may take to compile. */
  public double buildLimit() {
    return 3 * firstBuildSeconds + nominalSeconds() / BUILDS_PER_BUDGET;
  }

  /** What the build of the original took. */
  public double firstBuildSeconds() {
    return firstBuildSeconds;
  }

  /** Keeps {@code seconds} from every search, until this is called again. */
  public void holdBack(double seconds) {
    heldBackSeconds = seconds;
  }

  /** Notes the standard deviation of the logarithm of a run's time, if a search has measured it. */
  public void noteNoise(double deviation) {
    noise = Math.max(Rounds.USUAL_NOISE, deviation);
  }

  /** Notes how long the last builds will take, judging by those of the search. */
  void noteTunedBuild(double seconds) {
    tunedBuildSeconds = seconds;
  }

  /** Returns false if the base is so slow that no winner could be checked and confirmed. */
  boolean noteRun(double seconds) {
    runSeconds = seconds;
    recordingSeconds = isStrict ? firstBuildSeconds + seconds : 0;
    leftAtStart = remaining() - recordingSeconds;
    return remaining() >= seconds + finishing(HOPED_SHARE, Rounds.FEWEST);
  }

  /** Names a budget that would do for the original. */
  NoWinner tooShort() {
    return new NoWinner(
        Verdict.NO_GAIN,
        String.format(
            Locale.ROOT,
            "the original runs for %.1f s, so a budget of %.0f s is too short to confirm a gain;"
                + " give a --budget of %.0f s or more",
            runSeconds,
            budget.total(),
            Math.ceil(budget.totalFor(now() + 6 * runSeconds + 10 * firstBuildSeconds))));
  }

  /** Notes how long a winner's results may take to compare. They may well be identical. */
  void noteComparing(double seconds) {
    comparingSeconds = Math.min(seconds, CUSHION_SHARE * leftAtStart);
  }

  /**
   * Notes whether the leader's patch differs from it, and so needs its own check and confirmation.
   */
  public void noteSeparatePatch(boolean isSeparate) {
    hasSeparatePatch = isSeparate;
  }

  /** Notes what the leader's probes should add to a run of the strict build. */
  public void noteHashing(double seconds) {
    hashingSeconds = Math.min(seconds, CUSHION_SHARE * leftAtStart);
  }

  /**
   * What is left for the search, while its winners would run in {@code tunedShare} of the time.
   *
   * @param exploring whether plans of other shapes are still untried. A small gain takes many runs
   *     to confirm, and that time is better spent on them.
   */
  public double searchSeconds(double tunedShare, boolean exploring) {
    double left = remaining() - recordingSeconds;
    double expected = exploring ? Math.min(tunedShare, MODEST_SHARE) : tunedShare;
    boolean confirmable = tunedShare < 1 && finishing(expected, Rounds.FEWEST) <= SLACK * left;
    double share = confirmable ? expected : Math.min(expected, HOPED_SHARE);
    double least = confirmable ? cushioned(finishing(share, Rounds.FEWEST)) : 0;
    return left - Math.max(finishing(share, plannedRounds(share, exploring)), least);
  }

  private Rounds plannedRounds(double tunedShare, boolean exploring) {
    double allowance =
        Math.max(
            USUAL_CONFIRMATION_SHARE * leftAtStart,
            Math.min(
                ENOUGH.seconds(runSeconds, tunedSeconds(tunedShare)),
                exploring ? 0 : CONFIRMATION_SHARE * leftAtStart));
    return Rounds.fitting(runSeconds, tunedSeconds(tunedShare), noise, allowance);
  }

  /** What a search should have left for the confirmation. */
  double confirmingSeconds(double tunedShare) {
    return SLACK * plannedRounds(tunedShare, false).seconds(runSeconds, tunedSeconds(tunedShare));
  }

  /** What trials may still take once the search is over, if the confirmation is the shortest. */
  public double closingSeconds(double tunedShare) {
    return remaining() - recordingSeconds - finishing(tunedShare, Rounds.FEWEST);
  }

  /** What a tool may take to prepare a candidate, if a leader is still to be confirmed after it. */
  public double preparingSeconds() {
    return Math.max(0, closingSeconds(1));
  }

  /** A longer search gains little, but a confirmation that does not fit loses all. */
  private double cushioned(double seconds) {
    return seconds
        + Math.min((SLOW_RUN - SLACK) * runSeconds, CUSHION_SHARE * (leftAtStart - seconds));
  }

  /** The last builds, both checks, the confirmation, and if possible a run on one thread. */
  private double finishing(double tunedShare, Rounds rounds) {
    double tuned = tunedSeconds(tunedShare);
    // In the shortest confirmation, the run of the check counts too.
    double optional =
        rounds.equals(Rounds.FEWEST) ? 0 : tuned + (isStrict ? oneThreadSeconds(tunedShare) : 0);
    double strict =
        firstBuildSeconds
            + SLOW_BUILD * tunedBuildSeconds
            + SLACK * (tuned + hashingSeconds + comparingSeconds);
    double patch =
        hasSeparatePatch ? strict + SLACK * Rounds.FEWEST.seconds(runSeconds, runSeconds) : 0;
    return heldBackSeconds
        + Math.min(patch, CUSHION_SHARE * leftAtStart)
        + (isStrict ? strict : 0)
        + SLACK * (rounds.seconds(runSeconds, tuned) + optional);
  }

  /** What a trial takes whose score is this share of the base's. */
  public double tunedSeconds(double share) {
    return Math.max(leastShare, share) * runSeconds;
  }

  private double oneThreadSeconds(double tunedShare) {
    return Math.min(1, 2 * tunedShare) * runSeconds;
  }

  /** Notes the {@code runs} that have been made, and that the confirmation will count. */
  void noteConfirmingRuns(Confirmation runs) {
    confirmedSeconds =
        Stream.concat(runs.original().stream(), runs.candidate().stream())
            .mapToDouble(Outcome::seconds)
            .sum();
    runs.originalWallSeconds().forEach(seconds -> runSeconds = Math.max(runSeconds, seconds));
  }

  /**
   * The longer confirmation that the noise of these {@code runs} calls for, if there is time. Its
   * length does not depend on their gain. It is left out for a gain beyond doubt, and for none.
   */
  Optional<Rounds> roundsForNoise(Confirmation runs, double tunedShare) {
    if (runs.speedup().filter(found -> found.estimate() > 1 && !found.isBeyondDoubt()).isEmpty()) {
      return Optional.empty();
    }
    noteConfirmingRuns(runs);
    runSeconds = Speedup.geometricMean(runs.originalWallSeconds());
    noise = Math.max(noise, Speedup.noise(runs.originalSeconds(), runs.candidateSeconds()));
    return Optional.of(rounds(tunedShare)).filter(more -> more.count() > runs.original().size());
  }

  /** The confirmation that fits in what is left now. */
  Rounds rounds(double tunedShare) {
    return Rounds.fitting(
        runSeconds, tunedSeconds(tunedShare), noise, remaining() / SLACK + confirmedSeconds);
  }

  /** What may go on runs that only explain the gain, without putting its confirmation at risk. */
  double spareSeconds(double tunedShare) {
    double left = remaining() + confirmedSeconds;
    Rounds least = Rounds.fitting(runSeconds, tunedSeconds(tunedShare), noise, left / 2);
    return Math.max(0, left - SLACK * least.seconds(runSeconds, tunedSeconds(tunedShare)));
  }
}
