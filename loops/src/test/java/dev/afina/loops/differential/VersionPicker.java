package dev.afina.loops.differential;

import dev.afina.frontend.Directives;
import dev.afina.ir.Nest;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.FusingOptimizer;
import dev.afina.polyhedral.LaneOptimizer;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.Request;
import dev.afina.polyhedral.codegen.Floor;
import dev.afina.polyhedral.schedule.Strategy;
import dev.afina.transform.program.LiveSections;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * Picks a random version of a nest, among those that {@code optimize} and {@code tune} can reach.
 */
final class VersionPicker {
  private static final int PLANS_TO_TRY = 3;

  private final Dice dice;
  private final Machine machine;
  private final Duration timeLimit;

  /** How a version was asked for, to show when it is wrong. */
  record Pick(String choice, Version version) {}

  VersionPicker(Dice dice, Duration timeLimit) {
    this.dice = dice;
    this.timeLimit = timeLimit;
    // Caches so small that even these nests span several tiles.
    machine = new Machine(dice.chance(85) ? Toolchain.THREADS : 1, 16, 16, 512, 2048);
  }

  Directives directives() {
    return machine.threads() > 1 ? Directives.OPEN_MP : Directives.COMPILER_HINTS;
  }

  /** Empty if the optimizer refuses. */
  Optional<Pick> pick(Nest nest) {
    try (Optimizer optimizer = Optimizer.of(nest, timeLimit)) {
      return dice.chance(30) ? Optional.of(requested(optimizer)) : searched(optimizer);
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }

  /** As {@link #pick}, but few of all plans fuse, so those are favoured. */
  Optional<Pick> pickMostlyFusing(Nest nest) {
    if (dice.chance(25)) {
      return pick(nest);
    }
    try (Optimizer optimizer = Optimizer.of(nest, timeLimit)) {
      Plan plan = wander(optimizer, dice.among(optimizer.candidates(machine)));
      return planned(optimizer, FusingOptimizer.fused(plan));
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }

  /** Empty unless the nest has vector parts. */
  Optional<Pick> pickInVectorParts(Nest nest) {
    try (Optimizer optimizer = Optimizer.of(nest, timeLimit)) {
      return optimizer.candidates(machine).stream()
          .filter(plan -> plan.strategy().has(Strategy.Feature.VECTOR_PARTS))
          .findFirst()
          .flatMap(plan -> planned(optimizer, wander(optimizer, plan)));
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }

  /** Its strips are so narrow that even these nests have several. */
  Optional<Pick> pickInLanes(Nest nest) {
    return (dice.chance(25) ? inLanes(nest, LiveSections.UNKNOWN, true) : Optional.<Pick>empty())
        .or(() -> inLanes(nest, LiveSections.UNKNOWN, false));
  }

  /** One that stores only what is {@code live}, if there is one; and else any in lanes. */
  Optional<Pick> pickDroppingStores(Nest nest, LiveSections live) {
    boolean byRows = dice.chance(50);
    return inLanes(nest, live, byRows)
        .or(() -> inLanes(nest, live, !byRows))
        .or(() -> inLanes(nest, LiveSections.UNKNOWN, byRows));
  }

  private Optional<Pick> inLanes(Nest nest, LiveSections live, boolean byRows) {
    try (Optimizer optimizer =
        byRows
            ? LaneOptimizer.byRows(nest, timeLimit, live)
            : new LaneOptimizer(nest, timeLimit, live)) {
      List<Plan> plans =
          optimizer.candidates(machine).stream()
              .filter(plan -> plan.needsWholeProgram() != live.equals(LiveSections.UNKNOWN))
              .toList();
      Strategy strategy = wander(optimizer, dice.among(plans)).strategy();
      return planned(
          optimizer,
          new Plan(
              strategy.with(
                  new Strategy.Tiles(
                      byRows ? dice.among(List.of(1, 1, 2, 4)) : 0,
                      0,
                      dice.among(List.of(4, 4, 8)),
                      false))));
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }

  private Pick requested(Optimizer optimizer) {
    Set<Request.Option> options = EnumSet.allOf(Request.Option.class);
    options.removeIf(_ -> dice.chance(80));
    options.remove(Request.Option.PARALLEL);
    if (machine.threads() > 1 && dice.chance(70)) {
      options.add(Request.Option.PARALLEL);
    }
    Request request =
        new Request(
            options, dice.chance(80) ? OptionalInt.of(dice.between(2, 5)) : OptionalInt.empty());
    return new Pick(request.toString(), optimizer.version(request, machine));
  }

  private Optional<Pick> searched(Optimizer optimizer) {
    List<Plan> plans = optimizer.candidates(machine);
    // The first ones are made for this kind of nest, and are the boldest.
    return dice
        .shuffled(dice.chance(40) ? plans.stream().limit(PLANS_TO_TRY).toList() : plans)
        .stream()
        .limit(PLANS_TO_TRY)
        .flatMap(plan -> planned(optimizer, wander(optimizer, plan)).stream())
        .findFirst();
  }

  private Plan wander(Optimizer optimizer, Plan start) {
    Plan plan = start;
    for (int steps = dice.between(0, 3); steps > 0; steps--) {
      List<Plan> neighbours = optimizer.neighbours(plan, machine);
      plan = neighbours.isEmpty() ? plan : dice.among(neighbours);
    }
    return plan;
  }

  private static Optional<Pick> planned(Optimizer optimizer, Plan plan) {
    try {
      return Optional.of(new Pick(plan.encode(), optimizer.version(plan.with(Floor.NONE))));
    } catch (Refusal refusal) {
      return Optional.empty();
    }
  }
}
