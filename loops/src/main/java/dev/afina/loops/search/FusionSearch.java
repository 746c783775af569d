package dev.afina.loops.search;

import dev.afina.frontend.InternalErrors;
import dev.afina.ir.Origin;
import dev.afina.ir.Refusal;
import dev.afina.polyhedral.FusingOptimizer;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.refactor.optimize.Region;
import dev.afina.tuner.BudgetPlanner;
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
final class FusionSearch {
  /** Of the search's time. */
  private static final double SHARE = 0.2;

  /** One to profile the regions, one to record them for the check, and a few candidates. */
  private static final int LEAST_RUNS = 5;

  private record Proposal(FusionGroup group, ProbedNest nest, Optimizer optimizer) {}

  private final HotLoopFinder finder;
  private final LoopContext loops;
  private final BudgetPlanner planner;
  private final HotNests apart;
  private final Profile profile;

  private final List<FusionGroup> groups;
  private final Map<HotNest, FusionGroup> regions = new HashMap<>();
  private Optional<Profile> joint = Optional.empty();

  FusionSearch(HotLoopFinder finder, HotNests apart, Profile profile) {
    this.finder = finder;
    this.loops = finder.loops();
    this.planner = loops.planner();
    this.apart = apart;
    this.profile = profile;

    groups = FusionGroup.among(apart.all());
  }

  boolean hasNeighbours() {
    return !groups.isEmpty();
  }

  /** Has the search of the nests apart stop early, if that leaves enough to try a region. */
  void reserveTime() {
    double seconds = SHARE * window();
    if (hasNeighbours() && seconds >= LEAST_RUNS * profile.seconds()) {
      planner.holdBack(seconds);
    }
  }

  /** The search among the regions that have a fused version. Empty if there is none, or no time. */
  Optional<NestSearch> open() throws IOException {
    planner.holdBack(0);
    List<Proposal> proposals = proposals();
    if (proposals.isEmpty()) {
      return Optional.empty();
    }
    loops.progress().step("timing neighbouring nests as one");
    List<ProbedNest> probed = new ArrayList<>(apart.probedNests());
    for (Proposal proposal : proposals) {
      proposal.group().members().forEach(member -> probed.remove(member.nest()));
      probed.add(proposal.nest());
    }
    joint = profile.again(loops, probed, window());
    for (Proposal proposal : joint.isPresent() ? proposals : List.<Proposal>of()) {
      try {
        regions.put(
            finder.hotNest(proposal.nest(), proposal.optimizer(), joint.orElseThrow()),
            proposal.group());
      } catch (Refusal cannotBeChecked) {
        loops.report(cannotBeChecked.reason());
      }
    }
    // If a region wins, the original must be recorded once more for its check.
    planner.holdBack(2 * profile.seconds());
    return search();
  }

  /**
   * The same among the regions that clearly beat their members. Empty if the nests are best left
   * apart.
   */
  Optional<NestSearch> winners() {
    planner.holdBack(0);
    regions.entrySet().removeIf(region -> !region.getValue().isBeatenBy(region.getKey()));
    return search();
  }

  private double window() {
    return planner.searchSeconds(apart.predictedShare(), false);
  }

  private boolean hasTime() {
    return window() > (LEAST_RUNS - 1) * profile.seconds();
  }

  /** The longest regions that have a fused version, no two of which share a nest. */
  private List<Proposal> proposals() {
    List<Proposal> proposals = new ArrayList<>();
    List<HotNest> taken = new ArrayList<>();
    for (FusionGroup next : groups) {
      if (hasTime() && Collections.disjoint(taken, next.members())) {
        fusing(next)
            .ifPresent(optimizer -> {
              ProbedNest first = next.members().getFirst().nest();
              ProbedNest nest = finder.sites().probe(first.source(), next.region().whole());
              proposals.add(new Proposal(next, nest, optimizer));
              taken.addAll(next.members());
            });
      }
    }
    return proposals;
  }

  private Optional<Optimizer> fusing(FusionGroup group) {
    Machine machine = finder.machineFor(group.members().getFirst().nest(), profile);
    Region region = group.region();
    Origin origin = region.whole().origin();
    try {
      return InternalErrors.contained(
          origin,
          () -> {
            Optimizer whole =
                finder.optimizers().apply(region.whole().nest(), planner.solverLimit());
            Optimizer fusing =
                apart.own(
                    new FusingOptimizer(whole, origin, group.winningPlans(), region::isFusedBy));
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

  /** Each region stands in the place of its hottest member. */
  private Optional<NestSearch> search() {
    Map<HotNest, HotNest> wholes = new HashMap<>();
    regions.forEach((whole, region) -> region.members().forEach(one -> wholes.put(one, whole)));
    HotNests nests = new HotNests();
    apart.all().stream()
        .map(nest -> wholes.getOrDefault(nest, nest))
        .distinct()
        .forEach(nests::add);
    return joint
        .filter(_ -> !regions.isEmpty())
        .map(together -> new NestSearch(loops, nests, together));
  }
}
