package dev.afina.loops.search;

import dev.afina.exec.BadInput;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.tuner.Evaluator;
import dev.afina.tuner.NoWinner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A run of the original with a probe around some nests, for when samples cannot rank them. */
record ProbeProfile(List<ProbedNest> nests, ProbedRun run) {

  /** Leaves out the nests of each file that does not build with its probes. */
  static ProbeProfile take(LoopContext loops, List<ProbedNest> wanted) throws IOException {
    loops.progress().step("timing the loops");
    Evaluator evaluator = loops.search().evaluator();
    List<ProbedNest> nests = new ArrayList<>(wanted);
    while (evaluator.build(probing(loops, nests), loops.planner().remaining())
        instanceof Build.Failed failed) {
      if (!failed.ending().exited()) {
        throw failed.asBadInput(loops.search().build().budget());
      }
      ProbedNest blamed =
          nests.stream()
              .filter(nest -> failed.log().contains(nest.source().path().getFileName() + ":"))
              .findFirst()
              .orElseThrow(() -> notBuilt(failed));
      loops.report(blamed.reason(MissedReason.CANNOT_PROBE, failed.cause()));
      nests.removeIf(nest -> nest.source().path().equals(blamed.source().path()));
    }
    Outcome outcome = evaluator.time(probing(loops, nests), loops.planner().remaining());
    if (outcome.ranOutOfTime()) {
      throw NoWinner.outOfTime("try a candidate");
    }
    if (!evaluator.endsWell(outcome)) {
      throw died(outcome);
    }
    ProbeProfile profile = new ProbeProfile(List.copyOf(nests), ProbedRun.of(outcome));
    outcome.discardOutputs();
    for (ProbedNest nest : nests) {
      profile
          .loopOf(nest)
          .recordIn(loops.search().history(), outcome.seconds(), profile.run.of(nest).calls());
    }
    return profile;
  }

  /** The fault of a program that does not build with probes alone in it. */
  static BadInput notBuilt(Build.Failed failed) {
    return new BadInput(
        "probes-not-built", "the program does not build with Afina's probes\n" + failed.log());
  }

  /** The fault of a program that ends well as the user builds it, and badly in this {@code run}. */
  static BadInput died(Outcome run) {
    return new BadInput(
        "died-with-probes",
        "the program "
            + run.ending().phrase()
            + " with Afina's probes in it, but not without them; it may use memory that it does"
            + " not own\n"
            + run.errors());
  }

  private static Configuration probing(LoopContext loops, List<ProbedNest> nests) {
    Map<ProbedNest, Edit> probes = new HashMap<>();
    nests.forEach(nest -> probes.put(nest, nest.probed(Optional.empty(), List.of())));
    return loops.edited(BuildMode.PROBED, probes);
  }

  /** With the part of the run's wall time that it took. */
  HotLoop loopOf(ProbedNest nest) {
    double seconds = run.of(nest).seconds() / run.concurrency(nest);
    return new HotLoop(nest.source(), nest.site(), Math.min(1, seconds / run.outcome().seconds()));
  }

  Reason whyCold(ProbedNest nest) {
    return run.of(nest).calls() == 0
        ? nest.reason(MissedReason.NEVER_RUN)
        : nest.reason(MissedReason.COLD, 100 * loopOf(nest).share());
  }
}
