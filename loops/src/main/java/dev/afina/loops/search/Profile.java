package dev.afina.loops.search;

import static java.util.stream.Collectors.groupingBy;

import dev.afina.build.Build;
import dev.afina.build.Flavour;
import dev.afina.exec.BadInput;
import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Timing;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The first run of the original, with a probe around each nest. Its clocks are skewed, so that it
 * also shows which parts of the output tell of time.
 */
record Profile(List<ProbedNest> nests, Observation run) {
  private static final double CLOCK_RATE = 3.7;
  private static final double HOT_SHARE = 0.01;
  private static final double HOT_SECONDS = 0.002;
  private static final int MOST_HOT = 16;

  /** A program that dies, cannot start or outlasts the budget is {@link BadInput}. */
  static Profile take(Lab lab, Survey survey, Budget budget) throws IOException {
    Snapshot build = buildProbed(lab, survey, budget);
    // The run has yet to show whether it has several processes, which must not bind their threads.
    Trial trial = lab.trial(build, lab.threading(1).unbound(), budget.remaining()).keepingOutput();
    Observation run = lab.observe(Lab.withSkewedClocks(trial, CLOCK_RATE));
    if (run.outcome().ending().kind() == Ending.Kind.SIGNALLED) {
      requireFaultOfItsOwn(lab, run.outcome(), budget);
    }
    run.outcome().requireSound(budget);
    if (!run.outcome().ending().succeeded()) {
      lab.progress()
          .note(
              ("the program "
                      + run.outcome().ending().phrase()
                      + ", which is taken as one of its results\n"
                      + run.outcome().errors())
                  .strip());
    }
    return new Profile(survey.nests(), run);
  }

  /** Takes out of {@code survey} each file that does not build with its probes. */
  private static Snapshot buildProbed(Lab lab, Survey survey, Budget budget) throws IOException {
    while (true) {
      List<ProbedNest> nests = survey.nests();
      Build build = build(lab, nests, budget.remaining());
      if (!(build instanceof Build.Failed failed) || !failed.ending().exited()) {
        return build.required(budget);
      }
      ProbedNest blamed =
          nests.stream()
              .filter(nest -> failed.log().contains(nest.source().path().getFileName() + ":"))
              .findFirst()
              .orElseThrow(() ->
                  new BadInput(
                      "probes-not-built",
                      "the program does not build with Afina's probes\n" + failed.log()));
      lab.report(blamed.reason(MissedReason.CANNOT_PROBE, failed.cause()));
      survey.leaveOut(blamed.source());
    }
  }

  private static Build build(Lab lab, List<ProbedNest> nests, double limitSeconds)
      throws IOException {
    Map<ProbedNest, Edit> probes = new HashMap<>();
    nests.forEach(nest -> probes.put(nest, nest.probed(Optional.empty(), List.of())));
    return lab.build(Lab.variant(Flavour.PROBED, probes), limitSeconds);
  }

  /** The same run with {@code others} probed. Empty unless it ends as this one did, and in time. */
  Optional<Profile> again(Lab lab, List<ProbedNest> others, double limitSeconds)
      throws IOException {
    if (!(build(lab, others, limitSeconds) instanceof Build.Made made)) {
      return Optional.empty();
    }
    Trial trial = lab.trial(made.files(), lab.threading(1).unbound(), limitSeconds).keepingOutput();
    return Optional.of(lab.observe(Lab.withSkewedClocks(trial, CLOCK_RATE)))
        .filter(second -> second.outcome().endings().equals(run.outcome().endings()))
        .map(second -> new Profile(others, second));
  }

  /** The user is not to be sent looking for a crash that only the probes bring about. */
  private static void requireFaultOfItsOwn(Lab lab, Outcome probed, Budget budget)
      throws IOException {
    Trial plain =
        lab.trial(lab.program().original(), lab.threading(1).unbound(), budget.remaining());
    if (lab.executor().run(plain).ending().exited()) {
      throw new BadInput(
          "died-with-probes",
          "the program "
              + probed.ending().phrase()
              + " with Afina's probes in it, but not without them;"
              + " it may use memory that it does not own\n"
              + probed.errors());
    }
  }

  double seconds() {
    return run.outcome().seconds();
  }

  /** The part of the run's wall time that {@code nest} took. */
  double share(ProbedNest nest) {
    return Math.min(1, run.of(nest).seconds() / run.concurrency(nest) / seconds());
  }

  /** Tells {@code history} what each nest took. */
  void recordIn(History history) throws IOException {
    Instant now = Instant.now();
    for (var file : nests.stream().collect(groupingBy(ProbedNest::source)).entrySet()) {
      LoopTimes times = new LoopTimes(history, file.getKey().path(), file.getKey().file());
      for (ProbedNest nest : file.getValue()) {
        double share = share(nest);
        times.record(nest.site(), new Timing(share * seconds(), share, run.of(nest).calls(), now));
      }
    }
  }

  /** The nests that are worth tuning, hottest first. */
  List<ProbedNest> hot() {
    return nests.stream()
        .filter(nest -> share(nest) >= HOT_SHARE && share(nest) * seconds() >= HOT_SECONDS)
        .sorted(Comparator.comparingDouble(this::share).reversed())
        .limit(MOST_HOT)
        .toList();
  }

  Reason whyCold(ProbedNest nest) {
    return run.of(nest).calls() == 0
        ? nest.reason(MissedReason.NEVER_RUN)
        : nest.reason(MissedReason.COLD, 100 * share(nest));
  }
}
