package dev.afina.loops.search;

import dev.afina.exec.trial.Configuration;
import dev.afina.ir.MissedReason;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * One trial of a build with several versions of its nests.
 *
 * @param isolated whether all that it does not judge is the original, to find the cause of a
 *     failure
 */
record RaceTrial(
    LoopContext loops,
    RaceBuild build,
    List<NestRace> races,
    boolean isolated,
    Map<String, String> environment)
    implements LoopCandidate {

  private static final NestVersion ORIGINAL = new NestVersion.Original();

  /** Races as many of {@code wanted} as there is room for. */
  static RaceTrial of(
      LoopContext loops,
      RaceBuild build,
      List<RaceBuild.Entrant> wanted,
      boolean isolated,
      RaceRules.Shared shared) {
    List<NestRace> races = new ArrayList<>();
    build
        .versions()
        .forEach((nest, versions) -> {
          RaceMethod method = nest.calls().method();
          NestVersion incumbent = isolated ? ORIGINAL : nest.bestOf(versions);
          List<NestVersion> challengers =
              wanted.stream()
                  .filter(entrant -> entrant.nest().equals(nest))
                  .map(RaceBuild.Entrant::version)
                  .limit(method.challengers())
                  .toList();
          if (method instanceof RaceMethod.WholeRuns
              && !isolated
              && !challengers.isEmpty()
              && build.claimsOriginal(nest)) {
            challengers = List.of(ORIGINAL);
          }
          races.add(new NestRace(loops, build, nest, method, challengers, incumbent));
        });
    return new RaceTrial(
        loops,
        build,
        races,
        isolated,
        shared.environment(races.stream().map(NestRace::rules).toList()));
  }

  @Override
  public String description() {
    return "a race of " + build.entrants().size() + " versions";
  }

  @Override
  public Configuration applyTo(Configuration base) {
    return build.configuration().withEnvironment(environment);
  }

  double snapshotSeconds() {
    return races.stream().mapToDouble(NestRace::snapshotSeconds).sum();
  }

  /** Tells the nests what {@code run} has shown, or finds what is to blame for its end. */
  void judge(ProbedRun run, boolean cutShort) throws IOException {
    List<RaceBuild.Entrant> hung =
        races.stream()
            .filter(race -> run.of(race.nest().nest()).race().overdue())
            .flatMap(race -> race.entrants(run, RaceReading.Totals::interrupted))
            .toList();
    if (!hung.isEmpty()) {
      for (RaceBuild.Entrant entrant : hung) {
        entrant.nest().hung(entrant.version());
        build.judged(entrant.nest(), entrant.version());
      }
    } else if (cutShort
        || run.stoppedEarly()
        || loops.search().evaluator().endsWell(run.outcome())) {
      for (NestRace race : races) {
        race.judge(run, cutShort);
      }
    } else {
      blame(run);
    }
  }

  private void blame(ProbedRun run) {
    List<RaceBuild.Entrant> inside = entrants(run, RaceReading.Totals::interrupted);
    List<RaceBuild.Entrant> ran = entrants(run, RaceReading.Totals::ran);
    List<NestRace> forked =
        races.stream()
            .filter(race ->
                run.of(race.nest().nest()).race().snapshots() == RaceReading.Snapshots.TAKEN)
            .toList();
    if (inside.size() == 1 || (isolated && ran.size() == 1)) {
      RaceBuild.Entrant culprit = (inside.size() == 1 ? inside : ran).getFirst();
      culprit
          .nest()
          .drop(culprit.version(), MissedReason.CANDIDATE_FAILED, run.outcome().ending().phrase());
      build.judged(culprit.nest(), culprit.version());
    } else if (!forked.isEmpty() && (ran.isEmpty() || loops.threading().threads() > 1)) {
      // A fork ends OpenMP's threads, and with them the program's threadprivate data.
      forked.forEach(race -> race.nest().calls().refuseSnapshots());
    } else if (ran.isEmpty()) {
      throw ProbeProfile.died(run.outcome());
    } else {
      build.suspect(ran.subList(ran.size() / 2, ran.size()));
      if (ran.size() > 1) {
        build.suspect(ran.subList(0, ran.size() / 2));
      }
      if (!isolated) {
        build.suspect(List.of());
      }
    }
  }

  private List<RaceBuild.Entrant> entrants(ProbedRun run, Predicate<RaceReading.Totals> test) {
    return races.stream().flatMap(race -> race.entrants(run, test)).toList();
  }
}
