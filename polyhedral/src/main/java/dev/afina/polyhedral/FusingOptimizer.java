package dev.afina.polyhedral;

import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Version;
import dev.afina.polyhedral.schedule.Strategy;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Offers only those versions of a region that fuse its nests. All others can be had for less by
 * tuning the nests apart.
 *
 * @param seeds what won for those nests, whose sizes are the first to be tried
 */
public record FusingOptimizer(
    Optimizer whole, Origin origin, List<Plan> seeds, Predicate<Version> fuses)
    implements Optimizer {
  public static Plan fused(Plan plan) {
    return new Plan(
        plan.strategy().with(Strategy.Basis.FUSED, Strategy.Fission.NONE), plan.floor());
  }

  private static List<Plan> fused(Stream<Plan> plans) {
    return plans.map(FusingOptimizer::fused).distinct().toList();
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    return fused(Stream.concat(seeds.stream(), whole.candidates(machine).stream()));
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    return fused(whole.neighbours(plan, machine).stream());
  }

  @Override
  public Version version(Plan plan) {
    return fusing(whole.version(plan));
  }

  @Override
  public Version version(Request request, Machine machine) {
    return fusing(whole.version(request, machine));
  }

  private Version fusing(Version version) {
    if (!fuses.test(version)) {
      throw new Refusal(new Reason(origin, "not-fused", "no loop of these nests can be shared"));
    }
    return version;
  }

  @Override
  public List<String> findings() {
    return whole.findings();
  }

  @Override
  public String signature() {
    return whole.signature();
  }

  @Override
  public List<Node> footprint() {
    return whole.footprint();
  }

  @Override
  public void close() {
    whole.close();
  }
}
