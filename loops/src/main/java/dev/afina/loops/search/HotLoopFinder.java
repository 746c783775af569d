package dev.afina.loops.search;

import dev.afina.frontend.Directives;
import dev.afina.ir.Nest;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.loops.Machines;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.tuner.NoWinner;
import dev.afina.tuner.result.Verdict;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;

/** Finds the nests that are both hot and open to change. */
record HotLoopFinder(
    LoopContext loops, ProbeSites sites, BiFunction<Nest, Duration, Optimizer> optimizers) {

  private static final int MOST_REASONS = 20;

  /** When the hot nests take less of the run than this, the user is told what was out of reach. */
  private static final double MOST_OF_THE_RUN = 0.5;

  /**
   * The nests inside one that cannot change need another profile, which must leave room for more.
   */
  private static final int RUNS_TO_DESCEND = 5;

  private static final double SHARE_TO_DESCEND = 0.1;

  /** Fills {@code nests}, and returns the profile that ranked them. */
  Profile find(HotNests nests) throws IOException {
    while (true) {
      Profile profile = Profile.take(loops, sites);
      profile.recordIn(loops.search().history());

      boolean descended = false;
      for (ProbedNest nest : profile.hot()) {
        if (!open(nest, nests, profile) && isWorthDescending(nest, profile)) {
          descended |= sites.descendInto(nest);
        }
      }
      if (!descended) {
        explain(nests, profile);
        return profile;
      }
      nests.close();
    }
  }

  private boolean isWorthDescending(ProbedNest nest, Profile profile) {
    return profile.share(nest) >= SHARE_TO_DESCEND
        && loops.planner().remaining() > RUNS_TO_DESCEND * profile.seconds();
  }

  /** Adds {@code nest} to {@code nests} if it has a candidate, and returns whether it has. */
  private boolean open(ProbedNest nest, HotNests nests, Profile profile) {
    try {
      Optimizer optimizer =
          nests.own(optimizers.apply(nest.site().nest(), loops.planner().solverLimit()));
      nests.add(hotNest(nest, optimizer, profile));
      return true;
    } catch (Refusal refusal) {
      if (loops.planner().remaining() <= 0) {
        throw NoWinner.outOfTime("try a candidate");
      }
      loops.report(refusal.reason());
      return false;
    }
  }

  /** Throws a {@link Refusal} if {@code nest} has no candidate. */
  HotNest hotNest(ProbedNest nest, Optimizer optimizer, Profile profile) {
    HotNest hot = new HotNest(nest, optimizer, machineFor(nest, profile), profile, loops);
    hot.proposeFirst(() -> loops.planner().remaining() > 0);
    return hot;
  }

  Machine machineFor(ProbedNest nest, Profile profile) {
    int threads = loops.threading().threads();
    return Machines.of(
        loops.search().runner().processor(),
        nest.source().directives() == Directives.OPEN_MP ? threads : 1);
  }

  private void explain(HotNests nests, Profile profile) {
    if (nests.all().stream().mapToDouble(hot -> profile.share(hot.nest())).sum()
        < MOST_OF_THE_RUN) {
      report(sites.refusals());
    }
    if (nests.all().isEmpty()) {
      List<ProbedNest> hot = profile.hot();
      report(
          profile.nests().stream()
              .filter(nest -> !hot.contains(nest))
              .map(profile::whyCold)
              .toList());
      throw new NoWinner(Verdict.NOTHING_TO_TRY, whyNothing(profile));
    }
  }

  private String whyNothing(Profile profile) {
    if (profile.nests().isEmpty()) {
      return sites.refusals().isEmpty()
          ? "the program has no loop to work on"
          : "no loop nest is within reach";
    }
    return profile.hot().isEmpty()
        ? "no nest within reach takes enough of the run time"
        : "no hot nest has another legal version";
  }

  private void report(List<Reason> reasons) {
    reasons.stream().limit(MOST_REASONS).forEach(loops::report);
    if (reasons.size() > MOST_REASONS) {
      loops
          .progress()
          .note("and " + (reasons.size() - MOST_REASONS) + " more; `afina loops` lists every nest");
    }
  }
}
