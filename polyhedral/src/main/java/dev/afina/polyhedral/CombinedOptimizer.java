package dev.afina.polyhedral;

import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** Offers the versions of a nest's schedules, and those in lanes. The schedules may be all. */
public final class CombinedOptimizer implements Optimizer {
  private final Optimizer schedules;
  private final LaneOptimizer lanes;

  private CombinedOptimizer(Optimizer schedules, LaneOptimizer lanes) {
    this.schedules = schedules;
    this.lanes = lanes;
  }

  /**
   * Whichever of the two can take {@code nest}.
   *
   * @param scheduling makes the optimizer of its schedules
   * @throws Refusal that of the schedules, if neither can
   */
  public static Optimizer of(
      Nest nest, Duration timeLimit, BiFunction<Nest, Duration, Optimizer> scheduling) {
    Optimizer schedules;
    try {
      schedules = scheduling.apply(nest, timeLimit);
    } catch (Refusal refusal) {
      // The nests inside may have schedules, which gain more than lanes do on a short body.
      return lanesOf(
              nest, timeLimit, lanes -> (isTooLong(refusal) && lanes.hasAxes()) || lanes.inspects())
          .orElseThrow(() -> refusal);
    }
    return lanesOf(nest, timeLimit, LaneOptimizer::isPromising)
        .<Optimizer>map(lanes -> new CombinedOptimizer(schedules, lanes))
        .orElse(schedules);
  }

  private static boolean isTooLong(Refusal refusal) {
    return refusal.reason().id().matches("too-(large|complex)|local-storage");
  }

  private static Optional<LaneOptimizer> lanesOf(
      Nest nest, Duration timeLimit, Predicate<LaneOptimizer> wanted) {
    try {
      LaneOptimizer lanes = new LaneOptimizer(nest, timeLimit);
      if (wanted.test(lanes)) {
        return Optional.of(lanes);
      }
      lanes.close();
      return Optional.empty();
    } catch (Refusal noLanes) {
      return Optional.empty();
    }
  }

  private Optimizer ownerOf(Plan plan) {
    return plan.strategy().has(Feature.LANES) ? lanes : schedules;
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    List<Plan> inLanes = lanes.candidates(machine);
    List<Plan> all = new ArrayList<>(schedules.candidates(machine));
    for (int at = 0; at < inLanes.size(); at++) {
      all.add(Math.min(lanes.comesFirst() ? 2 * at : 4 * at + 4, all.size()), inLanes.get(at));
    }
    return all;
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    return ownerOf(plan).neighbours(plan, machine);
  }

  @Override
  public Version version(Plan plan) {
    return ownerOf(plan).version(plan);
  }

  @Override
  public Version version(Request request, Machine machine) {
    return schedules.version(request, machine);
  }

  @Override
  public List<String> findings() {
    return schedules.findings();
  }

  @Override
  public String signature() {
    return schedules.signature();
  }

  @Override
  public List<Node> footprint() {
    return schedules.footprint();
  }

  @Override
  public void close() {
    schedules.close();
    lanes.close();
  }
}
