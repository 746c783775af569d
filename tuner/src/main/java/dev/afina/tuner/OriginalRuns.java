package dev.afina.tuner;

import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.Progress;
import dev.afina.exec.profile.Profile;
import dev.afina.exec.runner.Program;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.compare.Comparison;
import dev.afina.tuner.compare.Tolerance;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The runs of the original that candidates are compared with. They also teach a {@link Comparison}
 * what varies by itself. Each is made only when a difference calls for it.
 */
final class OriginalRuns {
  /** Under these, each time that the program prints differs, however few digits it has. */
  private static final double FAST_CLOCKS = 3.7;

  /** These crawl, so even a rate that was rounded to 0 changes. */
  private static final double SLOW_CLOCKS = 0.02;

  /** Two runs may agree by chance in a field that varies, such as the second of a time stamp. */
  private static final int MOST_ORIGINALS = 6;

  private static final int MOST_ORIGINALS_BESIDE_FAST_CLOCKS = 4;

  /** A further run of the original must leave room for so many. */
  private static final int ROOM_IN_RUNS = 4;

  /** The most that probes should slow a run by. */
  private static final double HASHING_SLOWDOWN = 12;

  private static final long MOST_BYTES_FOR_TWO = 2L << 30;
  private static final String PRELOAD = "LD_PRELOAD";

  private final Evaluator evaluator;
  private final Budget budget;
  private final Progress progress;
  private final Comparison comparison;

  /** By their configurations, which differ in their probes. */
  private final Map<Configuration, Outcome> strictRuns = new LinkedHashMap<>();

  private Optional<Outcome> first = Optional.empty();
  private Optional<Outcome> latest = Optional.empty();
  private OptionalDouble seconds = OptionalDouble.empty();
  private Profile profile = Profile.NONE;

  /** The program, until it has run with fast clocks. */
  private Optional<Program> toSkew = Optional.empty();

  private String usersPreload = "";
  private double fastClocks = FAST_CLOCKS;
  private boolean triedTrueClocks;
  private boolean triedSlowClocks;
  private int count;
  private int mostCount = MOST_ORIGINALS;

  /** Looks for a difference under the masks as they are now. */
  interface Difference {
    Optional<String> find() throws IOException;
  }

  OriginalRuns(Evaluator evaluator, Progress progress, Comparison comparison) {
    this.evaluator = evaluator;
    this.budget = evaluator.budget();
    this.progress = progress;
    this.comparison = comparison;
  }

  /** Makes the first run of a compiled {@code program}, with a profile. */
  void sample(Program program, Map<String, String> environment) throws IOException {
    progress.step("timing the original");
    profile = takeAsFirst(evaluator.sample(Configuration.ORIGINAL, budget.remaining())).profile();
    usersPreload = environment.getOrDefault(PRELOAD, "");
    toSkew =
        Optional.of(program)
            .filter(_ ->
                program.workload().runs().stream()
                    .noneMatch(run -> run.environment().containsKey(PRELOAD)));
  }

  Profile profile() {
    return profile;
  }

  /** The run of the original as the user builds it. A program that fails is {@link BadInput}. */
  Outcome first() throws IOException {
    if (first.isEmpty()) {
      progress.step("running the original");
      Outcome run = evaluator.run(Configuration.ORIGINAL, budget.remaining());
      if (run.ranOutOfTime() && seconds.isPresent()) {
        throw NoWinner.outOfTime("check the results");
      }
      latest = Optional.of(takeAsFirst(run));
    }
    return first.orElseThrow();
  }

  private Outcome takeAsFirst(Outcome run) {
    evaluator.requireSound(run);
    if (seconds.isEmpty()) {
      seconds = OptionalDouble.of(run.seconds());
      budget.fitTo(run.seconds());
      budget.announce(run.seconds(), progress);
    }
    first = Optional.of(run);
    count++;
    return run;
  }

  /** Has the first run made again, since other threads may give other results. */
  void forgetFirst() {
    first = Optional.empty();
  }

  /** Whether the original is known to end well. */
  boolean hasRun() {
    return seconds.isPresent();
  }

  double seconds() throws IOException {
    return seconds.isPresent() ? seconds.getAsDouble() : first().seconds();
  }

  /** A run that was made since this was last asked, and whose time a confirmation can count. */
  Optional<Outcome> takeLatest() {
    Optional<Outcome> run = latest;
    latest = Optional.empty();
    return run;
  }

  /** Runs the original again, and masks what differs from its first run. */
  Outcome repeat(double limitSeconds) throws IOException {
    Outcome expected = first();
    Outcome run = evaluator.run(Configuration.ORIGINAL, limitSeconds);
    if (!learn(expected, run) && !run.ranOutOfTime()) {
      throw notDeterministic("it " + run.ending().phrase());
    }
    return run;
  }

  /** Returns whether {@code run} has ended as it should, and so has taught anything. */
  private boolean learn(Outcome expected, Outcome run) throws IOException {
    boolean endsAlike = run.endings().equals(expected.endings());
    if (endsAlike) {
      comparison.learn(expected, run, Tolerance.EXACT);
    }
    run.discardOutputs();
    return endsAlike;
  }

  /** The difference that stands once the times which the program prints are masked. */
  Optional<String> withoutTimes(Difference difference) throws IOException {
    Optional<String> found = difference.find();
    if (found.isEmpty() || toSkew.isEmpty()) {
      return found;
    }
    Optional<Path> library = toSkew.get().clockLibrary();
    toSkew = Optional.empty();
    if (library.isEmpty()) {
      return found;
    }
    Path shared =
        Files.copy(library.get(), evaluator.runner().newFolder("clocks").resolve("clocks.so"));
    Outcome expected = first();
    Outcome run =
        evaluator.run(
            withClocks(Configuration.ORIGINAL, FAST_CLOCKS)
                .withEnvironment(Map.of(PRELOAD, (usersPreload + " " + shared).strip())),
            limitBeside(expected));
    if (learn(expected, run)) {
      count++;
      mostCount = MOST_ORIGINALS_BESIDE_FAST_CLOCKS;
      // This run may have waited by its fast clocks, and the first may have found the caches cold.
      latest = Optional.of(run.seconds() < expected.seconds() ? run : expected);
    }
    return difference.find();
  }

  /** The same, if one more run of the original does not show it too. */
  Optional<String> withoutNoise(Difference difference) throws IOException {
    Optional<String> found = withoutTimes(difference);
    if (found.isEmpty() || count >= mostCount || budget.remaining() < ROOM_IN_RUNS * seconds()) {
      return found;
    }
    count++;
    latest = Optional.of(repeat(budget.remaining())).filter(run -> !run.ranOutOfTime());
    return difference.find();
  }

  /** The same for a difference from the {@link #strict} run of {@code probed}. */
  Optional<String> withoutStrictNoise(Configuration probed, Difference difference)
      throws IOException {
    Optional<String> found = withoutTimes(difference);
    if (found.isPresent() && !triedTrueClocks) {
      triedTrueClocks = true;
      learn(strict(probed), strictAgain(probed, 1));
      found = difference.find();
    }
    if (found.isPresent() && !triedSlowClocks) {
      triedSlowClocks = true;
      learn(strict(probed), strictAgain(probed, SLOW_CLOCKS));
      found = difference.find();
    }
    return found.isEmpty() ? found : withoutNoise(difference);
  }

  /** The original that has run in the strict build, with whatever probes; or else the plain one. */
  Configuration anyStrict() {
    return strictRuns.keySet().stream().findFirst().orElse(Configuration.ORIGINAL);
  }

  /** The run of {@code probed} in the strict build, with fast clocks. */
  Outcome strict(Configuration probed) throws IOException {
    Outcome known = strictRuns.get(probed);
    if (known != null) {
      return known;
    }
    if (evaluator.build(forStrictRun(probed), budget.remaining()) instanceof Build.Failed failed) {
      throw failed.ending().exited()
          ? new NoWinner(
              Verdict.NO_GAIN,
              "nothing can be checked, since the strict build failed: " + failed.cause())
          : NoWinner.outOfTime("check the results");
    }
    return takeAsStrict(probed, evaluator.run(forStrictRun(probed), budget.remaining()));
  }

  /**
   * Makes the {@link #strict} run while a {@code candidate} has its own, whose outcome is returned.
   * Empty if the former has been made, or the machine has no room for two.
   */
  Optional<Outcome> strictBeside(Configuration probed, Configuration candidate) throws IOException {
    List<Configuration> both = List.of(forStrictRun(probed), candidate);
    long peakBytes = first().usage().peakBytes();
    if (strictRuns.containsKey(probed)
        || evaluator.runner().build(both, budget.remaining()).stream()
            .anyMatch(Build.Failed.class::isInstance)
        || evaluator.originalUsesThreads()
        || profile.processes() > 1
        || peakBytes == 0
        || peakBytes > MOST_BYTES_FOR_TWO) {
      return Optional.empty();
    }
    double hung = HASHING_SLOWDOWN * first().seconds() + 1;
    List<Outcome> runs =
        evaluator
            .runner()
            .runTogether(
                List.of(
                    evaluator.trial(both.getFirst(), budget.remaining(), true),
                    evaluator.trial(candidate, Math.min(hung, budget.remaining()), true)));
    takeAsStrict(probed, runs.getFirst());
    return Optional.of(runs.getLast()).filter(run -> !run.ranOutOfTime());
  }

  private Configuration forStrictRun(Configuration probed) {
    return withClocks(probed, fastClocks).withMode(BuildMode.STRICT);
  }

  private Outcome takeAsStrict(Configuration probed, Outcome run) throws IOException {
    if (run.ranOutOfTime()) {
      throw NoWinner.outOfTime("check the results");
    }
    if (!evaluator.endsWell(run) && fastClocks != 1) {
      // The program may have a limit on its own time.
      fastClocks = 1;
      return strict(probed);
    }
    if (!run.ending().exited()) {
      throw new NoWinner(
          Verdict.NO_GAIN,
          "nothing can be checked, since the original "
              + run.ending().phrase()
              + " in the strict build");
    }
    strictRuns.put(probed, run);
    return run;
  }

  /** A program that waits by slow clocks, as MPI does, may not end in time. */
  Outcome strictAgain(Configuration probed, double clockRate) throws IOException {
    return evaluator.run(
        withClocks(probed, clockRate).withMode(BuildMode.STRICT), limitBeside(strict(probed)));
  }

  private double limitBeside(Outcome usual) {
    return Math.min(2 * usual.seconds() + 1, budget.remaining());
  }

  static NoWinner notDeterministic(String difference) {
    return new NoWinner(
        Verdict.NO_GAIN,
        "the program is not deterministic, so no candidate can be checked: in a second run of the"
            + " original, "
            + difference
            + ". Does it seed from the clock, or read memory that it never set?");
  }

  private static Configuration withClocks(Configuration configuration, double rate) {
    return configuration.withEnvironment(Map.of("AFINA_CLOCK_RATE", Double.toString(rate)));
  }
}
