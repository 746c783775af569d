package dev.afina.loops.search;

import dev.afina.frontend.Site;
import dev.afina.ir.Refusal;
import dev.afina.loops.Workers;
import dev.afina.polyhedral.FusingOptimizer;
import dev.afina.refactor.optimize.Region;
import dev.afina.transform.program.LiveSections;
import dev.afina.tuner.BudgetPlanner;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Finds the regions of neighbouring nests that have a fused version. They are raced as nests are,
 * and one that does not clearly beat its members' own winners leaves them in place.
 */
final class FusionSearch {
  /** Of the search's time. */
  private static final double SHARE = 0.2;

  /** Of the time that is left, the most for finding regions. */
  private static final double MODELLING_SHARE = 0.3;

  /** Fusion needs the time for so many of the smallest rounds. */
  private static final int LEAST_ROUNDS = 2;

  private static final double LEAST_SOLVER_SECONDS = 1;

  private final BudgetPlanner planner;
  private final HotNests nests;
  private final NestSearch search;
  private final List<FusionGroup> groups;
  private final List<HotNest> opened = new ArrayList<>();

  FusionSearch(BudgetPlanner planner, HotNests nests, NestSearch search) {
    this.planner = planner;
    this.nests = nests;
    this.search = search;
    groups =
        FusionGroup.among(nests.apart()).stream()
            .sorted(Comparator.comparingDouble(FusionGroup::share).reversed())
            .toList();
  }

  /** Has the search of the nests apart stop early, if that leaves enough to try a region. */
  void reserveTime() {
    double seconds = SHARE * search.window();
    if (!(groups.isEmpty() && nests.sweeps().isEmpty())
        && seconds >= LEAST_ROUNDS * search.overhead()) {
      planner.holdBack(seconds);
    }
  }

  /** Adds the costliest regions that have a fused version, no two of which share a nest. */
  void open() throws IOException {
    planner.holdBack(0);
    double deadline = planner.now() + MODELLING_SHARE * (search.window() - search.overhead());
    List<FusionGroup> waiting = new ArrayList<>(groups);
    waiting.removeIf(group -> !nests.all().containsAll(group.members()));
    waiting.removeIf(group -> !group.members().stream().allMatch(HotNest::canBeProbed));
    for (HotNests.Sweep sweep : nests.sweeps()) {
      // Schedules can do more with the very same nests, unless the sweep contracts an array.
      boolean isGroup =
          waiting.stream().anyMatch(group -> group.members().containsAll(sweep.members()))
              && sweep.live().equals(LiveSections.UNKNOWN)
              && ((Site.Read) sweep.loop().site()).nest().surroundings().deadArrays().isEmpty();
      if (!isGroup && planner.now() < deadline && open(sweep, deadline - planner.now())) {
        waiting.removeIf(group -> !Collections.disjoint(group.members(), sweep.members()));
      }
    }
    while (!waiting.isEmpty() && planner.now() < deadline) {
      List<FusionGroup> next = new ArrayList<>();
      waiting.forEach(group -> {
        if (next.size() < Workers.COUNT && next.stream().noneMatch(group::overlaps)) {
          next.add(group);
        }
      });
      waiting.removeAll(next);
      List<Optional<HotNest>> wholes =
          Workers.map(next, group -> fused(group, (deadline - planner.now()) / 2));
      for (int index = 0; index < next.size(); index++) {
        FusionGroup group = next.get(index);
        wholes
            .get(index)
            .ifPresent(whole -> {
              nests.addRegion(whole, group.members());
              opened.add(whole);
              waiting.removeIf(group::overlaps);
            });
      }
    }
  }

  /** Those that {@link #open} has added. */
  List<HotNest> opened() {
    return List.copyOf(opened);
  }

  private boolean open(HotNests.Sweep sweep, double seconds) {
    try {
      opened.add(nests.openSweep(sweep, Math.max(LEAST_SOLVER_SECONDS, seconds)));
      nests.addRegion(opened.getLast(), sweep.members());
      return true;
    } catch (Refusal onlyApart) {
      return false;
    }
  }

  private Optional<HotNest> fused(FusionGroup group, double seconds) {
    Region region = group.region();
    try {
      return Optional.of(
          nests.open(
              new HotLoop(
                  group.members().getFirst().nest().source(), region.whole(), group.share()),
              Math.max(LEAST_SOLVER_SECONDS, seconds),
              whole ->
                  new FusingOptimizer(
                      whole, region.whole().origin(), group.winningPlans(), region::isFusedBy)));
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }
}
