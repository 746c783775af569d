package dev.afina.loops.search;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Site;
import dev.afina.ir.Nest;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.polyhedral.Optimizer;
import dev.afina.transform.Lists;
import dev.afina.transform.program.LiveSections;
import dev.afina.tuner.BudgetPlanner;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The nests that are being tuned, and the regions that may take their place. */
final class HotNests implements AutoCloseable {
  /** A change that saves less than this share of the tuned run is not worth its code. */
  private static final double WORTH_KEEPING = 0.002;

  /** No confirmation could show a smaller gain in all. */
  private static final double WORTH_CONFIRMING = 0.01;

  /** The solver's whole time limit is for a nest of this share, and less for a colder one. */
  private static final double FULL_EFFORT_SHARE = 0.3;

  private static final double LEAST_EFFORT = 0.2;

  /** Nests that stay apart are easier to read. */
  private static final double CLEAR_GAIN = 0.97;

  /** The same for a version that was not raced beside the original, and is less well known. */
  private static final double CLEAR_INDIRECT_GAIN = 0.9;

  private final LoopContext loops;
  private final BiFunction<Nest, Duration, Optimizer> modelling;
  private final NestAddresses addresses;
  private final AtomicInteger ids = new AtomicInteger();
  private final Queue<Optimizer> optimizers = new ConcurrentLinkedQueue<>();
  private final List<HotNest> apart = new ArrayList<>();

  /** With the nests that each would replace. */
  private final Map<HotNest, List<HotNest>> regions = new LinkedHashMap<>();

  private final List<Sweep> sweeps = new ArrayList<>();

  /**
   * Nests that may take turns row by row. It is modelled only once its {@code members} have been
   * tuned.
   */
  record Sweep(HotLoop loop, LiveSections live, List<HotNest> members) {}

  /** Its optimizers come from {@code modelling}, given a nest and a time limit. */
  HotNests(LoopContext loops, BiFunction<Nest, Duration, Optimizer> modelling) throws IOException {
    addresses = new NestAddresses(loops);
    this.loops = loops;
    this.modelling = modelling;
  }

  NestAddresses addresses() {
    return addresses;
  }

  int newId() {
    return ids.getAndIncrement();
  }

  /**
   * Models {@code loop}, which was read, and computes its first candidate. Any thread may call
   * this.
   *
   * @param mostSeconds for the solver in any one call, and until the last plan is begun
   * @param wrapping makes the optimizer to use from the usual one
   * @throws Refusal if there is no candidate
   */
  HotNest open(HotLoop loop, double mostSeconds, UnaryOperator<Optimizer> wrapping) {
    return open(loop, mostSeconds, modelling.andThen(wrapping));
  }

  /** The same for a region, which no schedule can take. */
  HotNest openRegion(HotLoop region, LiveSections live, double mostSeconds) {
    return open(region, mostSeconds, (nest, limit) -> new LaneOptimizer(nest, limit, live));
  }

  HotNest openSweep(Sweep sweep, double mostSeconds) {
    return open(
        sweep.loop(),
        mostSeconds,
        (Nest nest, Duration limit) -> LaneOptimizer.byRows(nest, limit, sweep.live()));
  }

  void addSweep(Sweep sweep) {
    sweeps.add(sweep);
  }

  List<Sweep> sweeps() {
    return List.copyOf(sweeps);
  }

  private HotNest open(
      HotLoop loop, double mostSeconds, BiFunction<Nest, Duration, Optimizer> optimizing) {
    BudgetPlanner planner = loops.planner();
    ProbedNest nest = new ProbedNest(newId(), loop.source(), (Site.Read) loop.site());
    double effort = Math.clamp(loop.share() / FULL_EFFORT_SHARE, LEAST_EFFORT, 1);
    double seconds = Math.min(mostSeconds, effort * planner.solverLimit().toMillis() / 1e3);
    Duration limit = Duration.ofMillis((long) (1e3 * seconds));
    return InternalErrors.contained(
        nest.site().origin(),
        () -> {
          Optimizer optimizer = optimizing.apply(nest.site().nest(), limit);
          optimizers.add(optimizer);
          HotNest hot = new HotNest(nest, loop.share(), optimizer, loops, addresses.inRecipe(loop));
          double deadline = planner.now() + Math.min(mostSeconds, 2 * seconds);
          hot.proposeFirst(() -> planner.now() < deadline);
          return hot;
        });
  }

  void add(HotNest nest) {
    apart.add(nest);
    apart.sort(Comparator.comparingDouble(HotNest::share).reversed());
  }

  void addRegion(HotNest whole, List<HotNest> members) {
    regions.put(whole, members);
  }

  /** Hottest first. */
  List<HotNest> apart() {
    return List.copyOf(apart);
  }

  List<HotNest> regions() {
    return List.copyOf(regions.keySet());
  }

  /** Those whose steps in the recipe can be raced together. */
  List<HotNest> awaitingTheirSteps() {
    List<HotNest> waiting = new ArrayList<>();
    for (HotNest nest : Stream.concat(regions.keySet().stream(), apart.stream()).toList()) {
      if (nest.awaitsItsStep()
          && waiting.stream().noneMatch(other -> partsOf(other).contains(nest))) {
        waiting.add(nest);
      }
    }
    return waiting;
  }

  /** The nests, with each region that clearly beats its members in their place. Hottest first. */
  List<HotNest> all() {
    List<HotNest> all = new ArrayList<>(apart);
    regions.forEach((whole, members) -> {
      // Several regions may each have a copy of a callee's nest.
      boolean isFree =
          members.stream()
              .filter(member -> member.loop().meets(whole.loop()))
              .allMatch(all::contains);
      if (members.isEmpty() || (isFree && beats(whole, members))) {
        all.removeAll(members);
        all.add(whole);
      }
    });
    all.sort(Comparator.comparingDouble(HotNest::share).reversed());
    return all;
  }

  /** Those that are not among {@link #all}, and of whose time their members explain little. */
  List<HotNest> lostRegions() {
    List<HotNest> kept = all();
    return regions.entrySet().stream()
        .filter(region -> !kept.contains(region.getKey()))
        .filter(region ->
            2 * region.getValue().stream().mapToDouble(HotNest::share).sum()
                < region.getKey().share())
        .map(Map.Entry::getKey)
        .toList();
  }

  private static boolean beats(HotNest whole, List<HotNest> members) {
    NestVersion winner = whole.winner();
    double ownPart =
        Math.min(1, whole.share() / members.stream().mapToDouble(HotNest::share).sum());
    double saved =
        ownPart * members.stream().mapToDouble(member -> member.savingWith(member.winner())).sum();
    return winner instanceof NestVersion.Tuned
        && whole.shareWith(winner)
            < (whole.isFarAhead(winner) ? CLEAR_INDIRECT_GAIN : CLEAR_GAIN)
                * (whole.share() - saved);
  }

  /** The share of the run that the nests and the regions cover together. */
  double reach() {
    Set<HotNest> members =
        regions.values().stream().flatMap(List::stream).collect(Collectors.toSet());
    return Stream.concat(
            regions.keySet().stream(), apart.stream().filter(nest -> !members.contains(nest)))
        .mapToDouble(HotNest::share)
        .sum();
  }

  /** Those of {@link #all} that have no line in common with any of {@code raced}. */
  List<HotNest> beside(Collection<HotNest> raced) {
    List<HotNest> taken = raced.stream().flatMap(nest -> partsOf(nest).stream()).toList();
    return all().stream().filter(nest -> Collections.disjoint(partsOf(nest), taken)).toList();
  }

  private List<HotNest> partsOf(HotNest nest) {
    return Lists.append(regions.getOrDefault(nest, List.of()), nest);
  }

  /** The run time with every nest's winner, as a share of the original's. */
  double predictedShare() {
    List<HotNest> nests = all();
    double floor = nests.stream().mapToDouble(nest -> nest.shareWith(nest.winner())).sum();
    return Math.max(
        floor, 1 - nests.stream().mapToDouble(nest -> nest.savingWith(nest.winner())).sum());
  }

  /** The nests that are to change, with what takes their place. */
  Map<HotNest, NestVersion> winners() {
    double predicted = predictedShare();
    Map<HotNest, NestVersion> winners = new LinkedHashMap<>();
    for (HotNest nest : predicted <= 1 - WORTH_CONFIRMING ? all() : List.<HotNest>of()) {
      if (nest.savingWith(nest.winner()) >= WORTH_KEEPING * predicted) {
        winners.put(nest, nest.winner());
      }
    }
    return winners;
  }

  /** Closes the optimizers. */
  @Override
  public void close() {
    optimizers.forEach(Optimizer::close);
    optimizers.clear();
  }
}
