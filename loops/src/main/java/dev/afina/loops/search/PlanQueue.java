package dev.afina.loops.search;

import dev.afina.exec.Digest;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The order in which one nest's plans are tried: what won before, the optimizer's candidates by
 * what they promise for each second, the neighbours of the leader, and last what an earlier run has
 * tried on this very nest.
 */
final class PlanQueue {
  private final ProbedNest nest;
  private final Optimizer optimizer;
  private final Machine machine;
  private final PlanHistory planHistory;
  private final DoubleSupplier clock;
  private final Consumer<Reason> faults;
  private final List<Plan> shapes;
  private final Deque<Plan> opening = new ArrayDeque<>();
  private final Deque<Plan> triedBefore = new ArrayDeque<>();
  private final Set<Plan> taken = new HashSet<>();
  private final Set<Digest> codes = new HashSet<>();
  private final List<NestVersion> openers = new ArrayList<>();
  private Optional<Reason> firstRefusal = Optional.empty();
  private boolean exactOnly;

  PlanQueue(
      ProbedNest nest,
      Optimizer optimizer,
      Machine machine,
      PlanHistory planHistory,
      DoubleSupplier clock,
      Consumer<Reason> faults) {
    this.nest = nest;
    this.optimizer = optimizer;
    this.machine = machine;
    this.planHistory = planHistory;
    this.clock = clock;
    this.faults = faults;
    opening.addAll(fitted(planHistory.winners()));
    triedBefore.addAll(fitted(planHistory.attempted()));
    triedBefore.removeAll(opening);
    shapes = planHistory.prioritized(optimizer.candidates(machine));
    opening.addAll(shapes);
  }

  /** Puts {@code plan} before all others. */
  void beginWith(Plan plan) {
    List<Plan> first = fitted(List.of(plan));
    triedBefore.removeAll(first);
    opening.addFirst(first.getFirst());
  }

  private List<Plan> fitted(List<Plan> plans) {
    return plans.stream().map(plan -> machine.threads() == 1 ? plan.serial() : plan).toList();
  }

  /**
   * The next candidate whose code is new. Empty when there is none, or no time to find it.
   *
   * @param leaders the plans whose neighbours are wanted, best first
   * @param refining whether those neighbours come before the plans of other shapes
   */
  Optional<NestVersion.Tuned> next(List<Plan> leaders, boolean refining, BooleanSupplier hasTime) {
    while (hasTime.getAsBoolean()) {
      Optional<Plan> plan = nextPlan(leaders, refining);
      if (plan.isEmpty()) {
        break;
      }
      Optional<NestVersion.Tuned> candidate = take(plan.get());
      if (candidate.isPresent()) {
        return candidate;
      }
    }
    return Optional.empty();
  }

  /** The candidate for {@code plan}, unless that plan or its code has been proposed before. */
  Optional<NestVersion.Tuned> take(Plan plan) {
    if (!taken.add(plan)) {
      return Optional.empty();
    }
    double start = clock.getAsDouble();
    Optional<NestVersion.Tuned> candidate = realize(plan);
    planHistory.computed(plan, clock.getAsDouble() - start);
    if (candidate.isEmpty()) {
      planHistory.fruitless(plan);
    } else if (opening.contains(plan)) {
      openers.add(candidate.get());
    }
    return candidate;
  }

  /** Proposes no more reassociated versions. */
  void keepExact() {
    exactOnly = true;
    openers.removeIf(NestVersion::reassociated);
  }

  /** Whether {@code leader} was refined, or met {@code plan} before, so that they are no equals. */
  boolean hasHeadStart(Plan leader, Plan plan) {
    return !shapes.contains(leader) || triedBefore.contains(plan);
  }

  boolean hasOpeningLeft() {
    return firstNew(opening.stream()).isPresent();
  }

  /** The candidates so far that are no one's neighbours. */
  List<NestVersion> openers() {
    return List.copyOf(openers);
  }

  private Optional<Plan> nextPlan(List<Plan> leaders, boolean refining) {
    Supplier<Optional<Plan>> neighbour =
        () ->
            firstNew(
                leaders.stream().flatMap(leader -> optimizer.neighbours(leader, machine).stream()));
    return (refining ? neighbour.get() : Optional.<Plan>empty())
        .or(() -> firstNew(opening.stream()))
        .or(neighbour)
        .or(() -> triedBefore.stream().filter(plan -> !taken.contains(plan)).findFirst());
  }

  private Optional<Plan> firstNew(Stream<Plan> plans) {
    return plans.filter(plan -> !taken.contains(plan) && !triedBefore.contains(plan)).findFirst();
  }

  /** Empty if it is refused, or if its code is not new. The history is not told. */
  Optional<NestVersion.Tuned> realize(Plan plan) {
    try {
      Version version = optimizer.version(plan);
      if (exactOnly && version.reassociated()) {
        return Optional.empty();
      }
      // Two plans may give the same code under different descriptions.
      String code =
          nest.tuned(
                  new Version(
                      List.of("tuned"), version.setup(), version.condition(), version.body()))
              .replacement();
      return codes.add(Digest.of(List.of(code)))
          ? Optional.of(new NestVersion.Tuned(plan, version, code.length()))
          : Optional.empty();
    } catch (Refusal refusal) {
      firstRefusal = firstRefusal.or(() -> Optional.of(refusal.reason()));
    } catch (RuntimeException fault) {
      // One plan's fault is no reason to give up what the others gain.
      faults.accept(nest.reason(MissedReason.INTERNAL_FAULT, fault));
    }
    return Optional.empty();
  }

  /**
   * The candidate for {@code plan}, whether or not it has been proposed. Empty if it is refused.
   */
  Optional<NestVersion> again(Plan plan) {
    codes.clear();
    return realize(plan).map(NestVersion.class::cast);
  }

  /** Why there has been no candidate at all. */
  Reason whyNone() {
    String cause =
        firstRefusal.map(Reason::message).orElseGet(() -> String.join("; ", optimizer.findings()));
    return nest.reason(MissedReason.NO_CANDIDATE, cause);
  }
}
