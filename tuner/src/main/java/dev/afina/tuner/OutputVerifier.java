package dev.afina.tuner;

import static java.util.Objects.requireNonNull;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.process.Ending;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.sandbox.Level;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Threading;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.compare.Comparison;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.compare.Yardstick;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a candidate gives the original's results: its exit status, its output and every
 * file that it writes. Changed sources must give the same bits in the strict build, and stay within
 * the {@link Yardstick} under the user's flags.
 */
public final class OutputVerifier {
  /**
   * The clocks of a probed original run fast, so that each time which it prints shows as varying.
   */
  private static final double FAST_CLOCKS = 3.7;

  /** These crawl, so even a rate that was rounded to 0 changes. */
  private static final double SLOW_CLOCKS = 0.02;

  /**
   * Masks come from two runs of one binary, since probes may move the last bits. A budget of fewer
   * runs than this has no room for that, and masks what differs grossly between the profile and the
   * original.
   */
  private static final int TIGHT_BUDGET_RUNS = 12;

  private static final Tolerance GROSS = new Tolerance(1e-3);

  /** Two runs may agree by chance in a field that varies, such as the second of a time stamp. */
  private static final int MOST_ORIGINALS = 6;

  private static final int MOST_ORIGINALS_BESIDE_PROFILE = 3;

  /** A further run of the original must leave room for so many. */
  private static final int ROOM_IN_RUNS = 4;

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

  /** The runs of the original in strict builds, which differ in their probes. */
  private final Map<Configuration, Outcome> strictOriginals = new HashMap<>();

  private Optional<Outcome> profile = Optional.empty();
  private Optional<Outcome> original = Optional.empty();
  private Optional<Outcome> freshOriginal = Optional.empty();
  private Optional<Outcome> baseRun = Optional.empty();
  private double fastClocks = FAST_CLOCKS;
  private boolean triedSlowClocks;
  private int originalRuns;
  private Profile originalProfile = Profile.NONE;
  private Verified base = Verified.ORIGINAL;
  private OptionalDouble baseSeconds = OptionalDouble.empty();

  /**
   * A configuration that has passed its check.
   *
   * @param strict what the strict build has shown, as a sentence; empty if no source changes
   * @param yardstick against which further runs of it are held, unless they must be identical
   */
  record Verified(
      Configuration configuration,
      Tolerance tolerance,
      String strict,
      Optional<Yardstick> yardstick) {
    static final Verified ORIGINAL =
        new Verified(Configuration.ORIGINAL, Tolerance.EXACT, "", Optional.empty());

    Profile profile() {
      return Profile.NONE;
    }

    Verified of(Configuration other) {
      return new Verified(other, tolerance, strict, yardstick);
    }
  }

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
    if (evaluator.workload().runs().stream().anyMatch(run -> run.ranks() > 1)) {
      comparison.allowAnyOrder();
    }
  }

  /**
   * Runs a build of the original with probes, in place of a first run without. A program that fails
   * is {@link BadInput}.
   */
  public Outcome profile(Configuration probed) throws IOException {
    Outcome run = evaluator.run(withClocks(probed, fastClocks), budget.remaining());
    if (!evaluator.endsWell(run) && !run.ranOutOfTime()) {
      // The user is not to be sent looking for a failure that only the probes bring about.
      original();
      if (fastClocks != 1) {
        // The program may have a limit on its own time.
        fastClocks = 1;
        return profile(probed);
      }
      throw new BadInput(
          "died-with-probes",
          "the program "
              + run.ending().phrase()
              + " with Afina's probes in it, but not without them; it may use memory that it does"
              + " not own\n"
              + run.errors());
    }
    noteFirstRun(run);
    if (profile.isPresent()) {
      profile.get().discardOutputs();
    }
    profile = Optional.of(run);
    if (original.isPresent() && isTight()) {
      comparison.learn(run, original.get(), GROSS);
    }
    return run;
  }

  private void noteFirstRun(Outcome run) {
    evaluator.requireSound(run);
    if (baseSeconds.isEmpty()) {
      budget.fitTo(run.seconds());
      budget.announce(run.seconds(), progress);
      baseSeconds = OptionalDouble.of(run.seconds());
    }
  }

  /** The first run of the original as the user builds it, which is made when it is first needed. */
  public Outcome original() throws IOException {
    if (original.isEmpty()) {
      if (profile.isEmpty()) {
        progress.step("running the original");
      }
      Outcome run = evaluator.run(Configuration.ORIGINAL, budget.remaining());
      if (run.ranOutOfTime() && profile.isPresent()) {
        throw NoWinner.outOfTime("check the results");
      }
      noteFirstRun(run);

      if (profile.isPresent() && isTight()) {
        comparison.learn(profile.get(), run, GROSS);
      }
      original = Optional.of(run);
      freshOriginal = original;
      originalRuns++;
    }
    return original.get();
  }

  /** Makes the first run of the original, with a profile. */
  Profile sampleOriginal() throws IOException {
    progress.step("timing the original");
    Outcome run = evaluator.sample(Configuration.ORIGINAL, budget.remaining());
    noteFirstRun(run);
    original = Optional.of(run);
    originalRuns++;
    originalProfile = run.profile();
    return originalProfile;
  }

  Profile originalProfile() {
    return originalProfile;
  }

  private boolean isTight() {
    return !exact && budget.total() < TIGHT_BUDGET_RUNS * profile.map(Outcome::seconds).orElse(0.0);
  }

  /** Whether the original is known to end well. */
  boolean hasRun() {
    return baseSeconds.isPresent();
  }

  /** Sets the threads of all later runs. Until then, they are the user's. */
  void useThreads(Threading threading) {
    if (evaluator.threading().filter(used -> used.threads() != threading.threads()).isPresent()) {
      original = Optional.empty();
    }
    evaluator.useThreads(threading);
    if (threading.processes() > 1) {
      comparison.allowAnyOrder();
    }
  }

  /** Times the base. A winner that fails here, though it was confirmed, is {@link BadInput}. */
  Outcome timeBase(double limitSeconds) throws IOException {
    if (base.equals(Verified.ORIGINAL)) {
      return evaluator.time(Configuration.ORIGINAL, limitSeconds);
    }
    return requireBaseEndsWell(evaluator.time(base.configuration(), limitSeconds));
  }

  private Outcome requireBaseEndsWell(Outcome run) {
    if (!run.ranOutOfTime() && !evaluator.endsWell(run)) {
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
    if (baseRun.isEmpty() && !base.configuration().sources().isEmpty()) {
      baseRun = Optional.of(requireBaseEndsWell(runCandidate(base.configuration(), baseSeconds())));
    }
    return baseRun.isPresent() ? baseRun.get() : original();
  }

  /** Runs the original again, and masks what differs from its first run. */
  Outcome repeatOriginal(double limitSeconds) throws IOException {
    Outcome first = original();
    Outcome run = evaluator.run(Configuration.ORIGINAL, limitSeconds);
    if (run.endings().equals(first.endings())) {
      comparison.learn(first, run, Tolerance.EXACT);
    } else if (!run.ranOutOfTime()) {
      throw notDeterministic("it " + run.ending().phrase());
    }
    run.discardOutputs();
    return run;
  }

  double baseSeconds() throws IOException {
    return baseSeconds.isPresent() ? baseSeconds.getAsDouble() : original().seconds();
  }

  Verified base() {
    return base;
  }

  /** Makes {@code winner}, which runs in so many {@code seconds}, the base of later candidates. */
  void stack(Verified winner, double seconds) {
    base = winner;
    baseRun = Optional.empty();
    baseSeconds = OptionalDouble.of(seconds);
  }

  /** A run of the original that the last check has needed, and that a confirmation can count. */
  Optional<Outcome> freshOriginal() {
    return freshOriginal;
  }

  /**
   * Runs the original of {@code check} before the search ends, so that the cost of a check is
   * known.
   */
  public void record(StrictCheck check, BudgetPlanner planner) throws IOException {
    progress.step("recording the original's results");
    Outcome strict = strictOriginal(withClocks(check.original(), fastClocks));
    if (profile.isPresent()
        && !isTight()
        && comparison.difference(profile.get(), strict, Tolerance.EXACT).isPresent()) {
      comparison.learn(strict, strictOriginal(check.original()), Tolerance.EXACT);
    }
    planner.noteStrictRun(
        strict.seconds(),
        profile.isPresent() ? comparison.secondsToMeasure(profile.get(), strict) : 0);
  }

  /** How the results differ with {@code candidate}, if they do. */
  public Optional<String> fault(Candidate candidate) throws IOException {
    try {
      verify(candidate);
      return Optional.empty();
    } catch (CheckFailure fault) {
      return Optional.of(fault.difference());
    }
  }

  Verified verify(Candidate candidate) throws IOException, CheckFailure {
    freshOriginal = Optional.empty();
    Configuration shipped = candidate.applyTo(base.configuration());
    Verified verified =
        changesSources(shipped)
            ? verifyStrict(candidate.strictCheck(base.configuration()), shipped)
            : base.of(shipped);
    build(List.of(shipped));
    Optional<String> difference = difference(verified, runCandidate(shipped, baseSeconds()));
    if (difference.isPresent()) {
      throw new CheckFailure(difference.get(), changesSources(shipped));
    }
    return verified;
  }

  private boolean changesSources(Configuration configuration) {
    return !configuration.sources().equals(base.configuration().sources());
  }

  private Verified verifyStrict(StrictCheck check, Configuration shipped)
      throws IOException, CheckFailure {
    Tolerance tolerance =
        new Tolerance(Math.max(check.tolerance().relative(), base.tolerance().relative()));
    Outcome expected = strictOriginal(withClocks(check.original(), fastClocks));
    progress.step(
        "checking the results, "
            + (tolerance.isExact() ? "bit for bit" : "within " + tolerance.phrase()));
    Configuration strict = check.candidate().withMode(BuildMode.STRICT);
    build(List.of(strict, shipped));
    Outcome actual = runCandidate(strict, expected.seconds());
    try {
      requireSameInStrictBuild(check, expected, actual, tolerance);
    } finally {
      actual.discardOutputs();
    }
    if (!exact && comparison.secondsToMeasure(original(), expected) > 2 * budget.remaining()) {
      throw NoWinner.outOfTime("measure the last bits of so much output");
    }
    return new Verified(
        shipped,
        tolerance,
        sentence(check.probes().coverage(expected), tolerance),
        exact
            ? Optional.empty()
            : Optional.of(comparison.yardstick(original(), expected, tolerance)));
  }

  private void requireSameInStrictBuild(
      StrictCheck check, Outcome expected, Outcome actual, Tolerance tolerance)
      throws IOException, CheckFailure {

    Optional<String> fault = besideOutput(check, expected, actual, tolerance);
    if (fault.isPresent()) {
      Optional<String> own =
          besideOutput(check, expected, strictOriginal(check.original()), tolerance);
      if (own.isPresent()) {
        throw notDeterministic(own.get());
      }
      throw new CheckFailure(fault.get());
    }
    // Under a tight budget, this run is what masks the times.
    original();
    if (comparison.difference(expected, actual, tolerance).isPresent()) {
      comparison.learn(expected, strictOriginal(check.original()), Tolerance.EXACT);
    }
    if (!triedSlowClocks && comparison.difference(expected, actual, tolerance).isPresent()) {
      learnFromSlowClocks(check, expected);
    }
    Optional<String> difference =
        afterAnotherOriginal(() -> comparison.difference(expected, actual, tolerance));
    if (difference.isPresent()) {
      throw new CheckFailure(
          difference.get() + ". If that line is no result, match it with `ignore` in afina.toml");
    }
  }

  /**
   * A program that waits by its clock, as MPI does, may not end in time. It then teaches nothing.
   */
  private void learnFromSlowClocks(StrictCheck check, Outcome expected) throws IOException {
    triedSlowClocks = true;
    Outcome run =
        evaluator.run(
            withClocks(check.original(), SLOW_CLOCKS).withMode(BuildMode.STRICT),
            Math.min(2 * expected.seconds() + 1, budget.remaining()));
    if (run.endings().equals(expected.endings())) {
      comparison.learn(expected, run, Tolerance.EXACT);
    }
    run.discardOutputs();
  }

  private static Optional<String> besideOutput(
      StrictCheck check, Outcome expected, Outcome actual, Tolerance tolerance) throws IOException {
    return actual.endings().equals(expected.endings())
        ? check.probes().difference(expected, actual, tolerance)
        : Optional.of("the program " + actual.ending().phrase());
  }

  private static NoWinner notDeterministic(String difference) {
    return new NoWinner(
        Verdict.NO_GAIN,
        "the program is not deterministic, so no candidate can be checked: in a second run of the"
            + " original, "
            + difference
            + ". Does it seed from the clock, or read memory that it never set?");
  }

  private Outcome strictOriginal(Configuration probed) throws IOException {
    if (!strictOriginals.containsKey(probed)) {
      Configuration strict = probed.withMode(BuildMode.STRICT);
      try {
        build(List.of(strict));
      } catch (CheckFailure fault) {
        throw new NoWinner(Verdict.NO_GAIN, "nothing can be checked, since " + fault.difference());
      }
      Outcome run = evaluator.run(strict, budget.remaining());
      if (run.ranOutOfTime()) {
        throw NoWinner.outOfTime("check the results");
      }
      if (!run.ending().exited()) {
        throw new NoWinner(
            Verdict.NO_GAIN,
            "nothing can be checked, since the original "
                + run.ending().phrase()
                + " in the strict build");
      }
      strictOriginals.put(probed, run);
    }
    return requireNonNull(strictOriginals.get(probed));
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

  private Outcome runCandidate(Configuration configuration, double usualSeconds)
      throws IOException {
    double hung = RUNS_UNTIL_HUNG * usualSeconds + HANG_SLACK_SECONDS;
    double limit = Math.min(hung, budget.remaining());
    Outcome run = evaluator.run(configuration, limit);
    if (run.ranOutOfTime() && limit < hung) {
      throw NoWinner.outOfTime("check the results");
    }
    return run;
  }

  /**
   * How a run in a search differs. Changed sources have no yardstick yet, so only their exit status
   * counts.
   */
  Optional<String> differenceInSearch(Configuration configuration, Outcome run) throws IOException {
    return changesSources(configuration)
        ? Comparison.endings(profile.isPresent() ? profile.get() : original(), run)
        : difference(base, run);
  }

  /**
   * How a {@code run} of the shipped build differs from the original's. Its files are then deleted.
   */
  Optional<String> difference(Verified verified, Outcome run) throws IOException {
    return difference(verified, run, UnaryOperator.identity());
  }

  private Optional<String> difference(Verified verified, Outcome run, UnaryOperator<Outcome> view)
      throws IOException {
    Outcome first = original();
    Optional<String> found = Comparison.endings(first, run).or(() -> alarmIn(run, first));
    if (found.isEmpty()) {
      // What changes no source must give the very results of the base.
      Optional<Yardstick> yardstick =
          verified.yardstick().filter(_ -> changesSources(verified.configuration()));
      Outcome expected = view.apply(changesSources(verified.configuration()) ? first : baseRun());
      Outcome actual = view.apply(run);
      found =
          afterAnotherOriginal(() ->
              yardstick.isPresent()
                  ? comparison.difference(expected, actual, yardstick.get())
                  : comparison.difference(expected, actual, Tolerance.EXACT));
    }
    run.discardOutputs();
    return found;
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
    return difference(
            verified,
            runCandidate(verified.configuration().startedAt(path), baseSeconds()),
            outcome -> outcome.ignoring(names))
        .isEmpty();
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

  private interface Difference {
    Optional<String> find() throws IOException;
  }

  /** A difference stands only if one more run of the original does not show it too. */
  private Optional<String> afterAnotherOriginal(Difference difference) throws IOException {
    Optional<String> found = difference.find();
    if (found.isEmpty()
        || originalRuns >= (profile.isPresent() ? MOST_ORIGINALS_BESIDE_PROFILE : MOST_ORIGINALS)
        || budget.remaining() < ROOM_IN_RUNS * original().seconds()) {
      return found;
    }
    originalRuns++;
    freshOriginal =
        Optional.of(repeatOriginal(budget.remaining())).filter(run -> !run.ranOutOfTime());
    return difference.find();
  }

  private String sentence(Optional<String> coverage, Tolerance tolerance) {
    String results =
        coverage.map(probed -> probed + ", ").orElse("")
            + "the output and every file written"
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
        : "the same output, files%s and exit status in %d runs%s"
            .formatted(reach(), runs, comparison.masked().map(", "::concat).orElse(""));
  }

  /** Only an overlay sees what is written elsewhere. */
  private String reach() {
    return evaluator.runner().level() == Level.OVERLAY ? "" : " in the project";
  }

  private static Configuration withClocks(Configuration probed, double rate) {
    return probed.withEnvironment(Map.of("AFINA_CLOCK_RATE", Double.toString(rate)));
  }
}
