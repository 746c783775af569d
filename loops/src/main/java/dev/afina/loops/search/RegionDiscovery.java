package dev.afina.loops.search;

import static java.util.Objects.requireNonNull;

import dev.afina.build.Source;
import dev.afina.frontend.StatementRun;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.loops.Workers;
import dev.afina.loops.liveness.GlobalLiveness;
import dev.afina.loops.liveness.ProgramOutline;
import dev.afina.loops.liveness.Region;
import dev.afina.loops.recipe.AddressBook;
import dev.afina.transform.program.CallGraph;
import dev.afina.transform.program.LiveSections;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;

/**
 * Finds the stretches of statements that are tuned as one, and what the program reads of their
 * arrays.
 */
final class RegionDiscovery {

  /** Of the time that is left, the most for each of the steps. */
  private static final double STEP_SHARE = 0.08;

  private static final double LATE_SHARE = 0.15;
  private static final double HOT_SHARE = 0.05;

  /** Reads a file, or has read it. */
  interface Units {
    AddressBook of(Source source) throws IOException;
  }

  private final LoopContext loops;
  private final HotNests nests;
  private final SampledLoops samples;
  private final Units units;

  RegionDiscovery(LoopContext loops, HotNests nests, SampledLoops samples, Units units) {
    this.loops = loops;
    this.nests = nests;
    this.samples = samples;
    this.units = units;
  }

  /** Adds the regions and the sweeps of {@code sources} to the nests, and returns the regions. */
  List<HotLoop> find(List<Source> sources, List<HotLoop> open) throws IOException {
    RegionFinder regions = new RegionFinder(samples.profile(), sources, allowance());
    for (Source source : sources) {
      units
          .of(source)
          .regionsOf(nests.addresses().stepsIn(source))
          .forEach(region -> regions.add(source, region));
      regions.search(source, units.of(source).unit().sites(), runsOf(source.path()), open);
    }
    SweepFinder sweeps = new SweepFinder(regions, samples, timeLimit());
    for (Source source : sources) {
      // Fused rows run in order, and would lose to nests with threads.
      if (loops.machineFor(source).threads() == 1) {
        sweeps.search(source, runsOf(source.path()), open);
      }
    }
    Map<HotLoop, Region> all = new LinkedHashMap<>(regions.found());
    all.putAll(sweeps.found());
    nests.addresses().addRegions(all);
    Map<HotLoop, LiveSections> live = liveSectionsOf(all);
    List<HotLoop> found = List.copyOf(sweeps.found().keySet());
    found.forEach(sweep ->
        nests.addSweep(
            new HotNests.Sweep(
                sweep, live.getOrDefault(sweep, LiveSections.UNKNOWN), membersOf(sweep, found))));
    return add(List.copyOf(regions.found().keySet()), live);
  }

  private BooleanSupplier timeLimit() {
    double limit = loops.planner().now() + STEP_SHARE * loops.planner().remaining();
    return () -> loops.planner().now() < limit;
  }

  /**
   * Once a step's time is up, hot code still gets some by its share of the run, however late it
   * comes.
   */
  private DoubleFunction<BooleanSupplier> allowance() {
    BooleanSupplier common = timeLimit();
    return share -> {
      double limit = loops.planner().now() + share * LATE_SHARE * loops.planner().remaining();
      return () -> common.getAsBoolean() || (share >= HOT_SHARE && loops.planner().now() < limit);
    };
  }

  private List<StatementRun> runsOf(Path file) throws IOException {
    return units
        .of(
            loops.program().sources().stream()
                .filter(each -> each.path().equals(file))
                .findFirst()
                .orElseThrow())
        .runs();
  }

  /** The whole program is read only if some region has what may be scratch space. */
  private Map<HotLoop, LiveSections> liveSectionsOf(Map<HotLoop, Region> regions)
      throws IOException {
    Map<HotLoop, List<Variable>> scratch = new LinkedHashMap<>();
    regions.forEach((loop, region) -> scratch.put(loop, GlobalLiveness.scratchArraysOf(region)));
    scratch.values().removeIf(List::isEmpty);
    BooleanSupplier hasTime = timeLimit();
    Optional<CallGraph> graph =
        scratch.isEmpty() ? Optional.empty() : ProgramOutline.of(loops.program(), hasTime);
    Map<HotLoop, LiveSections> live = new HashMap<>();
    if (graph.isPresent()) {
      GlobalLiveness liveness =
          new GlobalLiveness(graph.get(), List.copyOf(regions.values()), this::runsOf);
      for (Map.Entry<HotLoop, List<Variable>> each : scratch.entrySet()) {
        if (hasTime.getAsBoolean() || each.getKey().share() >= HOT_SHARE) {
          live.put(
              each.getKey(),
              liveness.of(requireNonNull(regions.get(each.getKey())), each.getValue()));
        }
      }
    }
    return live;
  }

  private List<HotLoop> add(List<HotLoop> found, Map<HotLoop, LiveSections> live)
      throws IOException {
    List<HotNest> open =
        Workers.map(found, region -> model(region, live.getOrDefault(region, LiveSections.UNKNOWN)))
            .stream()
            .flatMap(Optional::stream)
            .toList();
    List<HotLoop> all = open.stream().map(HotNest::loop).toList();
    ToDoubleFunction<HotLoop> own = samples.ownShares(all, List.of());
    List<HotLoop> added = new ArrayList<>();
    for (int at = 0; at < open.size(); at++) {
      HotLoop region = all.get(at);
      if (2 * own.applyAsDouble(region) >= region.share()) {
        nests.addRegion(open.get(at), membersOf(region, all));
        added.add(region);
      }
    }
    return added;
  }

  private List<HotNest> membersOf(HotLoop region, List<HotLoop> all) {
    return nests.apart().stream().filter(nest -> samples.liesIn(nest.loop(), region, all)).toList();
  }

  private Optional<HotNest> model(HotLoop region, LiveSections live) {
    try {
      return Optional.of(nests.openRegion(region, live, loops.planner().remaining()));
    } catch (Refusal onlyApart) {
      return Optional.empty();
    }
  }
}
