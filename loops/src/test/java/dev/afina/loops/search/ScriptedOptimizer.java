package dev.afina.loops.search;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Reason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Version;
import dev.afina.polyhedral.FusingOptimizer;
import dev.afina.polyhedral.Machine;
import dev.afina.polyhedral.Optimizer;
import dev.afina.polyhedral.Plan;
import dev.afina.polyhedral.Request;
import dev.afina.polyhedral.codegen.Floor;
import java.time.Duration;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Offers named candidates for the nests of repeats.c, whose speeds differ too much for noise to
 * change their order. The footprint is the real optimizer's.
 */
record ScriptedOptimizer(
    Nest nest, Optimizer real, Map<String, Plan> plans, Runnable whileComputing)
    implements Optimizer {
  private static final Set<String> REASSOCIATED = Set.of("rounded", "one off", "all off");

  static ScriptedOptimizer offering(
      Nest nest, Duration limit, List<String> names, Runnable whileComputing) {
    Optimizer real = Optimizer.of(nest, limit);
    Iterator<Plan> labels =
        real.candidates(new Machine(2, 32, 16, 32 << 10, 512 << 10)).stream().distinct().iterator();
    Map<String, Plan> plans = new LinkedHashMap<>();
    names.stream()
        .filter(name -> name.startsWith("fused") == (nest.loops().size() > 1))
        .forEach(name ->
            plans.put(
                name,
                nest.loops().size() > 1 ? FusingOptimizer.fused(labels.next()) : labels.next()));
    return new ScriptedOptimizer(nest, real, plans, whileComputing);
  }

  @Override
  public Version version(Plan plan) {
    whileComputing.run();
    String name =
        plans.keySet().stream()
            .filter(key ->
                plans.get(key).equals(key.startsWith("guarded") ? new Plan(plan.strategy()) : plan))
            .findFirst()
            .orElseThrow(
                () -> new Refusal(new Reason(nest.origin(), "unscripted", "no such plan")));
    Node.Loop outer = nest.root();
    Node.Loop inner = (Node.Loop) outer.body().getFirst();
    Node body =
        switch (name) {
          case "right" -> upTo(outer, "400");
          case "guarded" -> upTo(outer, plan.floor() == Floor.MIDDLE ? "41" : "40");
          case "guarded unevenly" -> upTo(outer, plan.floor() == Floor.SAFE ? "61" : "30");
          case "wrong" -> upTo(outer, "1").withBody(List.of(upTo(inner, "N - 1")));
          case "rounded" -> upTo(outer, "40").withBody(List.of(adding(inner, "1e-13")));
          case "one off" -> upTo(outer, "1").withBody(List.of(adding(inner, "(i == 77) * 1e-6")));
          case "all off" -> upTo(outer, "1").withBody(List.of(adding(inner, "1e-6")));
          case "printing" -> upTo(outer, "(write(1, \"!\", 1), 1)");
          case "printing when shipped" -> upTo(outer, "(write(1, \"!\", __FINITE_MATH_ONLY__), 1)");
          case "fixed" -> upTo(outer, "5000");
          case "quarter" -> upTo(outer, "repeats / 4");
          case "fused" -> fused("1", false);
          case "fused slowly" -> fused("2000", false);
          case "fused wrongly" -> fused("1", true);
          case "slow" -> upTo(outer, "16000");
          case "derailing" -> upTo(outer, "(input[2] = 1, 1)");
          case "broken" -> upTo(outer, "no_such_name");
          case "crashing" -> upTo(outer, "*(volatile int *)0");
          case "endless" -> upTo(outer, "(pause(), 1)");
          default -> throw new IllegalArgumentException(name);
        };
    return new Version(
        List.of(name),
        List.of(),
        // As if the highest floor sent this run to the original.
        new Expr.BooleanLiteral(!name.equals("guarded") || plan.floor() != Floor.SAFE),
        List.of(body),
        REASSOCIATED.contains(name));
  }

  private static Node.Loop adding(Node.Loop loop, String error) {
    Node.Assign exact = (Node.Assign) loop.body().getFirst();
    Expr value =
        new Expr.Binary(
            Operator.ADD, exact.value(), new Expr.Literal(error, Type.DOUBLE), Type.DOUBLE);
    return loop.withBody(
        List.of(new Node.Assign(exact.target(), exact.update(), value, exact.origin())));
  }

  /** Both nests of a region under one loop that repeats them. */
  private Node.Loop fused(String repeats, boolean swapped) {
    List<Node> sweeps = nest.loops().stream().map(loop -> loop.body().getFirst()).toList();
    return upTo(nest.root(), repeats).withBody(swapped ? sweeps.reversed() : sweeps);
  }

  private static Node.Loop upTo(Node.Loop loop, String limit) {
    return new Node.Loop(
        loop.counter(),
        loop.first(),
        loop.bound(),
        new Expr.Literal(limit, Type.INT),
        loop.step(),
        loop.body(),
        loop.execution(),
        loop.origin());
  }

  @Override
  public Version version(Request request, Machine machine) {
    return real.version(request, machine);
  }

  @Override
  public List<String> findings() {
    return real.findings();
  }

  @Override
  public String signature() {
    return "line " + nest.origin().line();
  }

  @Override
  public List<Plan> candidates(Machine machine) {
    return List.copyOf(plans.values());
  }

  @Override
  public List<Plan> neighbours(Plan plan, Machine machine) {
    return List.of();
  }

  @Override
  public List<Node> footprint() {
    return real.footprint();
  }

  @Override
  public void close() {
    real.close();
  }
}
