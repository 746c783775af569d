package dev.afina.loops.search;

import dev.afina.frontend.InternalErrors;
import dev.afina.frontend.Site;
import dev.afina.ir.Nest;
import dev.afina.polyhedral.Optimizer;
import dev.afina.tuner.BudgetPlanner;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** The nests that are being tuned, and the regions that may take their place. */
final class HotNests implements AutoCloseable {
  /** A change that saves less than this share of the tuned run is not worth its code. */
  private static final double WORTH_KEEPING = 0.002;

  /** No confirmation could show a smaller gain in all. */
  private static final double WORTH_CONFIRMING = 0.01;

  /** The solver's whole time limit is for a nest of this share, and less for a colder one. */
  private static final double FULL_EFFORT_SHARE = 0.3;

  private static final double LEAST_EFFORT = 0.2;

  private final LoopContext loops;
  private final BiFunction<Nest, Duration, Optimizer> modelling;
  private final AtomicInteger ids = new AtomicInteger();
  private final Queue<Optimizer> optimizers = new ConcurrentLinkedQueue<>();
  private final List<HotNest> apart = new ArrayList<>();
  private final Map<HotNest, FusionGroup> regions = new LinkedHashMap<>();

  /** Its optimizers come from {@code modelling}, given a nest and a time limit. */
  HotNests(LoopContext loops, BiFunction<Nest, Duration, Optimizer> modelling) {
    this.loops = loops;
    this.modelling = modelling;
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
    BudgetPlanner planner = loops.planner();
    ProbedNest nest = new ProbedNest(newId(), loop.source(), (Site.Read) loop.site());
    double effort = Math.clamp(loop.share() / FULL_EFFORT_SHARE, LEAST_EFFORT, 1);
    double seconds = Math.min(mostSeconds, effort * planner.solverLimit().toMillis() / 1e3);
    Duration limit = Duration.ofMillis((long) (1e3 * seconds));
    return InternalErrors.contained(
        nest.site().origin(),
        () -> {
          Optimizer optimizer = modelling.apply(nest.site().nest(), limit);
          optimizers.add(optimizer);
          HotNest hot = new HotNest(nest, loop.share(), wrapping.apply(optimizer), loops);
          double deadline = planner.now() + Math.min(mostSeconds, 2 * seconds);
          hot.proposeFirst(() -> planner.now() < deadline);
          return hot;
        });
  }

  void add(HotNest nest) {
    apart.add(nest);
    apart.sort(Comparator.comparingDouble(HotNest::share).reversed());
  }

  /** No two regions have a member in common. */
  void addRegion(HotNest whole, FusionGroup group) {
    regions.put(whole, group);
  }

  /** Hottest first. */
  List<HotNest> apart() {
    return List.copyOf(apart);
  }

  List<HotNest> regions() {
    return List.copyOf(regions.keySet());
  }

  /** The nests, with each region that clearly beats its members in the place of the hottest. */
  List<HotNest> all() {
    Map<HotNest, HotNest> wholes = new HashMap<>();
    regions.forEach((whole, group) -> {
      if (group.isBeatenBy(whole)) {
        group.members().forEach(member -> wholes.put(member, whole));
      }
    });
    return apart.stream().map(nest -> wholes.getOrDefault(nest, nest)).distinct().toList();
  }

  /** Those of {@link #all} that have no line in common with any of {@code raced}. */
  List<HotNest> beside(Collection<HotNest> raced) {
    List<HotNest> taken = raced.stream().flatMap(nest -> partsOf(nest).stream()).toList();
    return all().stream().filter(nest -> Collections.disjoint(partsOf(nest), taken)).toList();
  }

  private List<HotNest> partsOf(HotNest nest) {
    FusionGroup group = regions.get(nest);
    return group == null ? List.of(nest) : group.members();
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
