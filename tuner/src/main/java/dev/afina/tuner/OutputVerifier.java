package dev.afina.tuner;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Pgo;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.compare.Comparison;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.compare.Yardstick;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a candidate gives the original's results: its exit status, its output and every
 * file that it writes. Changed sources must give the same bits in the strict build, and stay within
 * the {@link Yardstick} under the user's flags. So must other compilers and flags, unless their
 * results are the very same.
 */
public final class OutputVerifier {
  /** The id of the fault that withdraws a confirmed winner. */
  public static final String WINNER_FAILED = "winner-failed";

  private static final int RUNS_UNTIL_HUNG = 4;
  private static final double HANG_SLACK_SECONDS = 5;

  private final Evaluator evaluator;
  private final Budget budget;
  private final Progress progress;
  private final boolean exact;
  private final List<Pattern> alarms;
  private final Comparison comparison = new Comparison();
  private final OriginalRuns originals;
  private Verified base = Verified.ORIGINAL;
  private OptionalDouble baseSeconds = OptionalDouble.empty();
  private OptionalDouble baseScore = OptionalDouble.empty();

  /** For the trials of a search, whose distances are no part of the result. */
  private Optional<Yardstick> searchYardstick = Optional.empty();

  /**
   * With {@code exact}, no yardstick is allowed.
   *
   * @param alarms found in the lines of standard error that no candidate may add
   */
  public OutputVerifier(
      Evaluator evaluator, Progress progress, boolean exact, List<Pattern> alarms) {
    this.evaluator = evaluator;
    this.budget = evaluator.budget();
    this.progress = progress;
    this.exact = exact;
    this.alarms = alarms;
    originals = new OriginalRuns(evaluator, progress, comparison);
    if (evaluator.workload().runs().stream().anyMatch(run -> run.ranks() > 1)) {
      comparison.allowAnyOrder();
    }
  }

  OriginalRuns originals() {
    return originals;
  }

  /** The first run of the original as the user builds it, which is made when it is first needed. */
  public Outcome original() throws IOException {
    return originals.first();
  }

  /** Sets the threads of all later runs. Until then, they are the user's. */
  void useThreads(Threading threading) {
    if (evaluator.threading().filter(used -> used.threads() != threading.threads()).isPresent()) {
      originals.forgetFirst();
    }
    evaluator.useThreads(threading);
    if (threading.processes() > 1) {
      comparison.allowAnyOrder();
    }
  }

  /** Times the base. A winner that fails here, though it was confirmed, is {@link BadInput}. */
  Outcome timeBase(double limitSeconds) throws IOException {
    Outcome run = evaluator.time(base.configuration(), limitSeconds);
    if (!base.equals(Verified.ORIGINAL) && !run.ranOutOfTime() && !evaluator.endsWell(run)) {
      throw new BadInput(
          WINNER_FAILED,
          "a winner is withdrawn, since in a later run it "
              + run.ending().phrase()
              + "\n"
              + run.errors());
    }
    return run;
  }

  /** The results of the base, whose last bits may not be the original's. */
  private Outcome baseRun() throws IOException {
    return base.strict().isEmpty() ? original() : base.run().orElseThrow();
  }

  double baseSeconds() throws IOException {
    return baseSeconds.isPresent() ? baseSeconds.getAsDouble() : originals.seconds();
  }

  double baseScore() throws IOException {
    return baseScore.isPresent()
        ? baseScore.getAsDouble()
        : isService() ? originals.first().score() : baseSeconds();
  }

  Verified base() {
    return base;
  }

  /** Makes {@code winner}, which runs in so many {@code seconds}, the base of later candidates. */
  void stack(Verified winner, double seconds, double score) {
    baseScore = OptionalDouble.of(score);
    base = winner;
    baseSeconds = OptionalDouble.of(seconds);
  }

  /** What it takes to measure the last bits of all that the original prints and writes. */
  double comparingSeconds() throws IOException {
    return exact ? 0 : comparison.secondsToMeasure(original());
  }

  /** How the results differ with {@code candidate}, if they do. */
  public Optional<String> fault(Candidate candidate) throws IOException {
    try {
      verify(candidate).run().orElseThrow().discardOutputs();
      return Optional.empty();
    } catch (CheckFailure fault) {
      return Optional.of(fault.difference());
    }
  }

  Verified verify(Candidate candidate) throws IOException, CheckFailure {
    originals.takeLatest();
    Configuration shipped = candidate.applyTo(base.configuration());
    Verified verified =
        changesSources(shipped)
            ? verifyStrict(candidate.strictCheck(base.configuration()), shipped)
            : base.of(shipped);
    build(List.of(shipped));
    Outcome run = runCandidate(shipped, baseSeconds(), !originals.profile().samples().isEmpty());
    try {
      if (movesLastBits(shipped, run)) {
        verified =
            verifyStrict(
                new StrictCheck(
                    originals.anyStrict(), shipped, Tolerance.EXACT, StrictCheck.Probes.NONE),
                shipped);
      }
      Optional<String> difference = difference(verified, run, UnaryOperator.identity());
      if (difference.isPresent()) {
        throw new CheckFailure(difference.get(), !verified.sameAsBase());
      }
    } catch (CheckFailure fault) {
      run.discardOutputs();
      throw fault;
    }
    return verified.by(run);
  }

  boolean changesSources(Configuration configuration) {
    return !configuration.sources().equals(base.configuration().sources());
  }

  /**
   * Whether other compilers or flags have given results that may be right, and are not the base's.
   */
  private boolean movesLastBits(Configuration configuration, Outcome run) throws IOException {
    return !exact
        && !changesSources(configuration)
        && !configuration
            .compile()
            .withoutLinking()
            .equals(base.configuration().compile().withoutLinking())
        && run.endings().equals(original().endings())
        && originals
            .withoutTimes(() -> comparison.difference(baseRun(), run, Tolerance.EXACT))
            .isPresent();
  }

  private Verified verifyStrict(StrictCheck check, Configuration shipped)
      throws IOException, CheckFailure {
    Tolerance tolerance =
        new Tolerance(
            Math.max(
                check.tolerance().relative(),
                shipped.sources().isEmpty() ? 0 : base.tolerance().relative()));
    progress.step(
        "checking the results, "
            + (tolerance.isExact() ? "bit for bit" : "within " + tolerance.phrase()));
    Configuration strict = check.candidate().withMode(BuildMode.STRICT);
    Optional<Outcome> beside = originals.strictBeside(check.original(), strict);
    Outcome expected = originals.strict(check.original());
    build(List.of(strict, shipped));
    Outcome actual =
        beside.isPresent() ? beside.get() : runCandidate(strict, expected.seconds(), false);
    try {
      requireSameInStrictBuild(check, expected, actual, tolerance);
    } finally {
      actual.discardOutputs();
    }
    return new Verified(
        shipped,
        tolerance,
        base.strict().isEmpty() || shipped.sources().isEmpty()
            ? sentence(check.probes().coverage(expected), tolerance)
            : base.strict(),
        exact ? Optional.empty() : Optional.of(yardstick(expected, tolerance)),
        false,
        Optional.empty());
  }

  private Yardstick yardstick(Outcome strict, Tolerance tolerance) throws IOException {
    // A time is not to pass for a result that the user's flags have moved.
    originals.withoutTimes(() -> comparison.difference(original(), strict, Tolerance.EXACT));
    if (comparison.secondsToMeasure(original(), strict) > 2 * budget.remaining()) {
      throw NoWinner.outOfTime("measure the last bits of so much output");
    }
    return comparison.yardstick(original(), strict, tolerance);
  }

  private void requireSameInStrictBuild(
      StrictCheck check, Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException, CheckFailure {
    Optional<String> fault = besideOutput(check, expected, actual, tolerance);
    if (fault.isPresent()) {
      Outcome again = originals.strictAgain(check.original(), 1);
      Optional<String> own =
          again.ranOutOfTime() ? Optional.empty() : besideOutput(check, expected, again, tolerance);
      again.discardOutputs();
      if (own.isPresent()) {
        throw OriginalRuns.notDeterministic(own.get());
      }
      throw new CheckFailure(fault.get());
    }
    Optional<String> difference =
        originals.withoutStrictNoise(
            check.original(), () -> comparison.difference(expected, actual, tolerance));
    if (difference.isPresent() && budget.remaining() <= 0) {
      // The runs that would have shown the line to vary were cut short.
      throw NoWinner.outOfTime("check the results");
    }
    if (difference.isPresent()) {
      throw new CheckFailure(
          difference.get() + ". If that line is no result, match it with `ignore` in afina.toml");
    }
  }

  private static Optional<String> besideOutput(
      StrictCheck check, Outcome expected, Outcome actual, Tolerance tolerance) throws IOException {
    return actual.endings().equals(expected.endings())
        ? check.probes().difference(expected, actual, tolerance)
        : Optional.of("the program " + actual.ending().phrase());
  }

  private void build(List<Configuration> configurations) throws IOException, CheckFailure {
    for (Build build : evaluator.runner().build(configurations, budget.remaining())) {
      if (build instanceof Build.Failed failed) {
        if (failed.ending().equals(Ending.OUT_OF_TIME)) {
          throw NoWinner.outOfTime("check the results");
        }
        throw new CheckFailure("a build for the check failed: " + failed.cause());
      }
    }
  }

  private Outcome runCandidate(Configuration configuration, double usualSeconds, boolean sampled)
      throws IOException {
    double hung = RUNS_UNTIL_HUNG * usualSeconds + HANG_SLACK_SECONDS;
    double limit = Math.min(hung, budget.remaining());
    Outcome run =
        sampled ? evaluator.sample(configuration, limit) : evaluator.run(configuration, limit);
    if (run.ranOutOfTime() && limit < hung) {
      throw NoWinner.outOfTime("check the results");
    }
    return run;
  }

  /**
   * How a run in a search differs. Changed sources have their check still to come, and a training
   * run never ships, so only their exit status counts.
   */
  Optional<String> differenceInSearch(Configuration configuration, Outcome run) throws IOException {
    Pgo pgo = configuration.compile().pgo();
    if (changesSources(configuration) || (pgo != null && pgo.phase() == Pgo.Phase.GENERATE)) {
      return Comparison.endings(original(), run);
    }
    if (!movesLastBits(configuration, run)) {
      return difference(base.of(configuration), run);
    }
    if (searchYardstick.isEmpty()) {
      searchYardstick =
          Optional.of(yardstick(originals.strict(originals.anyStrict()), base.tolerance()));
    }
    return difference(
        new Verified(configuration, base.tolerance(), "", searchYardstick, false, Optional.empty()),
        run);
  }

  /**
   * How a {@code run} of the shipped build differs from the original's. Its files are then deleted.
   */
  Optional<String> difference(Verified verified, Outcome run) throws IOException {
    Optional<String> found = difference(verified, run, UnaryOperator.identity());
    run.discardOutputs();
    return found;
  }

  private Optional<String> difference(Verified verified, Outcome run, UnaryOperator<Outcome> view)
      throws IOException {
    Outcome first = original();
    Optional<String> found = Comparison.endings(first, run).or(() -> alarmIn(run, first));
    if (found.isPresent()) {
      return found;
    }
    Optional<Yardstick> yardstick = verified.yardstick().filter(_ -> !verified.sameAsBase());
    Outcome expected = view.apply(verified.sameAsBase() ? baseRun() : first);
    Outcome actual = view.apply(run);
    return originals.withoutNoise(() ->
        yardstick.isPresent()
            ? comparison.difference(expected, actual, yardstick.get())
            : comparison.difference(expected, actual, Tolerance.EXACT));
  }

  /** Whether the executable of {@code verified} also works when it is started at {@code path}. */
  boolean worksAt(Verified verified, Path path) throws IOException {
    // A program may print the name by which it was started.
    List<String> names =
        Stream.concat(
                Stream.of(path.toString()),
                evaluator.workload().runs().stream().map(Run::programWord))
            .map(Pattern::quote)
            .toList();
    Outcome run = runCandidate(verified.configuration().startedAt(path), baseSeconds(), false);
    boolean works = difference(verified, run, outcome -> outcome.ignoring(names)).isEmpty();
    run.discardOutputs();
    return works;
  }

  private Optional<String> alarmIn(Outcome run, Outcome first) {
    return run.errors()
        .lines()
        .filter(line -> alarms.stream().anyMatch(alarm -> alarm.matcher(line).find()))
        // A logged line begins with its time.
        .filter(line -> !first.errors().contains(line.replaceFirst("^\\[.*?]", "")))
        .findFirst()
        .map(line -> "it says \"" + line + "\"");
  }

  private String sentence(Optional<String> coverage, Tolerance tolerance) {
    String results =
        coverage.map(probed -> probed + ", ").orElse("")
            + (isService() ? "the load's output" : "the output and every file written")
            + reach()
            + comparison.masked().map(masked -> " (" + masked + ")").orElse("")
            + " and the exit status are the same";
    return tolerance.isExact()
        ? results + ", bit for bit, with -ffp-contract=off"
        : "the winner is reassociated, so its last bits may differ; "
            + results
            + ", reals within a relative tolerance of "
            + tolerance.phrase()
            + " and integers exactly, with -ffp-contract=off";
  }

  /**
   * What the check of {@code verified} and so many further {@code runs} have shown, as a sentence.
   */
  String explain(Verified verified, int runs) {
    return !verified.strict().isEmpty()
        ? verified.strict()
        : "the same %s and exit status in %d runs%s"
            .formatted(
                isService() ? "output of the load" : "output, files" + reach(),
                runs,
                comparison.masked().map(", "::concat).orElse(""));
  }

  /** Only an overlay sees what is written elsewhere. */
  private String reach() {
    return evaluator.runner().level() == Level.OVERLAY ? "" : " in the project";
  }

  private boolean isService() {
    return evaluator.workload().serviceGoal().isPresent();
  }
}
