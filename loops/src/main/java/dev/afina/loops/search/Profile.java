package dev.afina.loops.search;

import static java.util.stream.Collectors.groupingBy;

import dev.afina.exec.BadInput;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.tuner.Evaluator;
import dev.afina.tuner.history.History;
import dev.afina.tuner.history.Timing;
import java.io.IOException;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The first run of the original, with a probe around each nest. */
record Profile(List<ProbedNest> nests, ProbedRun run) {

  private static final double HOT_SHARE = 0.01;
  private static final double HOT_SECONDS = 0.002;
  private static final int MOST_HOT = 16;

  /** A program that fails, cannot start or outlasts the budget is {@link BadInput}. */
  static Profile take(LoopContext loops, ProbeSites sites) throws IOException {
    loops.progress().step("timing the original");
    Configuration probed = buildProbed(loops, sites);
    return new Profile(sites.nests(), ProbedRun.of(loops.search().verifier().profile(probed)));
  }

  /** Takes out of {@code sites} each file that does not build with its probes. */
  private static Configuration buildProbed(LoopContext loops, ProbeSites sites) throws IOException {
    while (true) {
      List<ProbedNest> nests = sites.nests();
      Configuration probed = probing(loops, nests);
      if (!(loops.search().evaluator().build(probed, loops.planner().remaining())
          instanceof Build.Failed failed)) {
        return probed;
      }
      if (!failed.ending().exited()) {
        throw failed.asBadInput(loops.search().build().budget());
      }
      ProbedNest blamed =
          nests.stream()
              .filter(nest -> failed.log().contains(nest.source().path().getFileName() + ":"))
              .findFirst()
              .orElseThrow(() ->
                  new BadInput(
                      "probes-not-built",
                      "the program does not build with Afina's probes\n" + failed.log()));
      loops.report(blamed.reason(MissedReason.CANNOT_PROBE, failed.cause()));
      sites.leaveOut(blamed.source());
    }
  }

  private static Configuration probing(LoopContext loops, List<ProbedNest> nests) {
    Map<ProbedNest, Edit> probes = new HashMap<>();
    nests.forEach(nest -> probes.put(nest, nest.probed(Optional.empty(), List.of())));
    return loops.edited(BuildMode.PROBED, probes);
  }

  /** The same run with {@code others} probed. Empty unless it ends as this one did, and in time. */
  Optional<Profile> again(LoopContext loops, List<ProbedNest> others, double limitSeconds)
      throws IOException {
    Evaluator evaluator = loops.search().evaluator();
    Configuration probed = probing(loops, others);
    if (evaluator.build(probed, limitSeconds) instanceof Build.Failed) {
      return Optional.empty();
    }
    Outcome second = evaluator.time(probed, limitSeconds);
    return second.endings().equals(run.outcome().endings())
        ? Optional.of(new Profile(others, ProbedRun.of(second)))
        : Optional.empty();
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
