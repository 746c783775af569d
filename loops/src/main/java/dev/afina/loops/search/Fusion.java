package dev.afina.loops.search;

import dev.afina.tuner.BudgetPlanner;
import dev.afina.tuner.NoWinner;

import dev.afina.build.Flavour;
import dev.afina.exec.trial.Threading;
import dev.afina.frontend.InternalErrors;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.polyhedral.FusingOptimizer;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.refactor.optimize.Region;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Races the fused versions of neighbouring nests against the winners that those nests have found
 * apart. A region that does not clearly beat them, or that fails its check, leaves them in place.
 */
final class Fusion {
  /** Of the search's time. */
  private static final double SHARE = 0.2;

  /** One to profile the regions, one to record them for the check, and a few candidates. */
  private static final int LEAST_RUNS = 5;

  /** Nests among which some regions stand for their members, and their checked winners. */
  record Fused(HotNests nests, Check check, Finalist finalist) {}

  private record Proposal(Neighbourhood neighbourhood, ProbedNest nest, Optimizer optimizer) {}

  private final Scout scout;
  private final Lab lab;
  private final BudgetPlanner timetable;
  private final HotNests apart;
  private final Profile profile;
  private final Threading threading;
  private final List<Neighbourhood> neighbourhoods;

  Fusion(Scout scout, HotNests apart, Profile profile, Threading threading) {
    this.scout = scout;
    this.lab = scout.lab();
    this.timetable = scout.timetable();
    this.apart = apart;
    this.profile = profile;
    this.threading = threading;
    neighbourhoods = Neighbourhood.among(apart.all());
  }

  boolean hasNeighbours() {
    return !neighbourhoods.isEmpty();
  }

  /** Has the search of the nests apart stop early, if that leaves enough to try a region. */
  void reserveTime() {
    double seconds = SHARE * window();
    if (hasNeighbours() && seconds >= LEAST_RUNS * profile.seconds()) {
      timetable.holdBack(seconds);
    }
  }

  /** Empty if the nests are best left apart. */
  Optional<Fused> race() throws IOException {
    timetable.holdBack(0);
    try {
      List<Proposal> proposals = proposals();
      return proposals.isEmpty() ? Optional.empty() : race(proposals);
    } catch (NoWinner noneFused) {
      return Optional.empty();
    } finally {
      timetable.holdBack(0);
    }
  }

  private double window() {
    return timetable.searchSeconds(apart.predictedShare(), false);
  }

  private boolean hasTime() {
    return window() > (LEAST_RUNS - 1) * profile.seconds();
  }

  /** The longest regions that have a fused version, no two of which share a nest. */
  private List<Proposal> proposals() throws IOException {
    List<Proposal> proposals = new ArrayList<>();
    List<HotNest> taken = new ArrayList<>();
    for (Neighbourhood next : neighbourhoods) {
      if (hasTime() && Collections.disjoint(taken, next.members())) {
        fusing(next)
            .ifPresent(optimizer -> {
              ProbedNest first = next.members().getFirst().nest();
              ProbedNest nest = scout.survey().probe(first.source(), next.region().whole());
              proposals.add(new Proposal(next, nest, optimizer));
              taken.addAll(next.members());
            });
      }
    }
    return proposals;
  }

  private Optional<Optimizer> fusing(Neighbourhood neighbourhood) throws IOException {
    Machine machine = scout.machineFor(neighbourhood.members().getFirst().nest(), profile);
    Region region = neighbourhood.region();
    Origin origin = region.whole().origin();
    try {
      return InternalErrors.contained(
          origin,
          () -> {
            Optimizer whole =
                scout.optimizers().apply(region.whole().nest(), timetable.solverLimit());
            Optimizer fusing =
                apart.own(
                    new FusingOptimizer(
                        whole, origin, neighbourhood.winningPlans(), region::isFusedBy));
            return Optional.of(fusing)
                .filter(_ ->
                    fusing.candidates(machine).stream()
                        .takeWhile(_ -> hasTime())
                        .anyMatch(plan -> hasVersion(fusing, plan)));
          });
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }

  private static boolean hasVersion(Optimizer optimizer, Plan plan) {
    try {
      var _ = optimizer.version(plan);
      return true;
    } catch (Refusal refusal) {
      return false;
    }
  }

  private Optional<Fused> race(List<Proposal> proposals) throws IOException {
    lab.progress().step("timing neighbouring nests as one");
    List<ProbedNest> probed = new ArrayList<>(probedOf(apart));
    for (Proposal proposal : proposals) {
      proposal.neighbourhood().members().forEach(member -> probed.remove(member.nest()));
      probed.add(proposal.nest());
    }
    Optional<Profile> joint = profile.again(lab, probed, window());
    if (joint.isEmpty()) {
      return Optional.empty();
    }
    Map<HotNest, Neighbourhood> regions = open(proposals, joint.get());
    // If a region wins, the original must be recorded once more for its check.
    timetable.holdBack(2 * profile.seconds());
    if (!regions.isEmpty()) {
      new Search(lab, with(regions), joint.get(), threading, timetable).run();
    }
    timetable.holdBack(0);
    regions.entrySet().removeIf(region -> !region.getValue().isBeatenBy(region.getKey()));
    return regions.isEmpty() ? Optional.empty() : checked(regions, joint.get());
  }

  private Map<HotNest, Neighbourhood> open(List<Proposal> proposals, Profile joint)
      throws IOException {
    Map<HotNest, Neighbourhood> regions = new HashMap<>();
    for (Proposal proposal : proposals) {
      try {
        regions.put(
            scout.hotNest(proposal.nest(), proposal.optimizer(), joint), proposal.neighbourhood());
      } catch (Refusal cannotBeChecked) {
        lab.report(cannotBeChecked.reason());
      }
    }
    return regions;
  }

  private Optional<Fused> checked(Map<HotNest, Neighbourhood> regions, Profile joint)
      throws IOException {
    HotNests nests = with(regions);
    Check check =
        new Check(
            lab,
            joint,
            probedOf(nests),
            nests.probed(Flavour.CHECKING, Map.of()),
            threading,
            timetable);
    Search search = new Search(lab, nests, joint, threading, timetable);
    Finalist finalist = Finalist.choose(lab, nests, search, check, timetable);
    // The check may have put a slower candidate in a winner's place.
    return regions.entrySet().stream()
            .allMatch(region -> region.getValue().isBeatenBy(region.getKey()))
        ? Optional.of(new Fused(nests, check, finalist))
        : Optional.empty();
  }

  /** The hot nests, with each of {@code regions} in the place of its hottest member. */
  private HotNests with(Map<HotNest, Neighbourhood> regions) {
    Map<HotNest, HotNest> wholes = new HashMap<>();
    regions.forEach((whole, region) -> region.members().forEach(one -> wholes.put(one, whole)));
    HotNests nests = new HotNests();
    apart.all().stream()
        .map(nest -> wholes.getOrDefault(nest, nest))
        .distinct()
        .forEach(nests::add);
    return nests;
  }

  private static List<ProbedNest> probedOf(HotNests nests) {
    return nests.all().stream().map(HotNest::nest).toList();
  }
}
