package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Shape;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.ir.Version;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.ExitValue;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.transform.Build;
import dev.afina.transform.Privatization;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Puts a version together: its guard, its loops, and the values that it leaves in counters. */
public final class CodeGenerator {
  private CodeGenerator() {}

  /**
   * The code for {@code schedule}.
   *
   * @param vector whether to mark the loops whose iterations may share a vector
   * @throws dev.afina.ir.Refusal if the schedule is illegal, or cannot be written
   */
  public static Version generate(
      Model model, Schedule schedule, boolean vector, Floor floor, List<String> changes) {
    if (!schedule.statements().stream()
        .sorted(Comparator.comparingInt(Statement::index))
        .toList()
        .equals(model.statements())) {
      throw new IllegalArgumentException("a schedule must hold each statement once");
    }
    CodeBuilder builder = CodeBuilder.of(model);
    ExpansionBuffers buffers = new ExpansionBuffers(builder);
    List<Node> body = new ArrayList<>();
    Map<Variable, Location> shared = declareShared(builder, body);
    body.addAll(
        Locals.finish(
            new LoopGenerator(builder, new Locals(builder, buffers), vector)
                .write(schedule, CodegenState.start(model, shared))));
    Uses.loops(body)
        .flatMap(loop -> Privatization.copiedButHidden(loop).stream())
        .findFirst()
        .ifPresent(variable -> {
          throw MissedReason.HIDDEN_IN_MACRO.at(builder.origin(), variable.name());
        });
    model.exits().forEach(exit -> body.addAll(restore(exit, builder)));
    Guard guard =
        Guard.of(
            builder,
            Stream.concat(
                    ProfitabilityCheck.of(schedule, floor, builder).stream(),
                    buffers.requirements().stream())
                .toList(),
            Optional.of(new AliasChecks(builder)),
            "tuned");
    boolean vectorized = Uses.loops(body).anyMatch(loop -> loop.execution().vector());
    List<Variable> reduced =
        model.dependences().stream()
            .filter(Dependence::commutes)
            .map(Dependence::variable)
            .distinct()
            .toList();
    List<String> all = new ArrayList<>(changes);
    if (vectorized) {
      all.add("vectorized");
    }
    if (!all.isEmpty()) {
      model
          .workArrays()
          .forEach(work -> all.add("expanded the work array " + work.original().name()));
      reduced.forEach(variable -> all.add("reordered the reduction into " + variable.name()));
    }
    boolean reassociated = reduced.stream().anyMatch(variable -> variable.type().rounds());
    return new Version(all, guard.setup(), guard.condition(), body, reassociated);
  }

  /** Scalars that the author declared in the nest, but that pass values between iterations. */
  private static Map<Variable, Location> declareShared(
      CodeBuilder builder, List<Node> declarations) {
    Map<Variable, Location> locations = new HashMap<>();
    for (Variable variable : builder.model().storages().keySet()) {
      if (variable.home() == Variable.Home.NEST
          && builder.model().expanded().stream()
              .noneMatch(temporary -> temporary.variable().equals(variable))) {
        Variable declared = builder.names().variable(variable, "", variable.type(), Shape.SCALAR);
        declarations.add(Build.declare(declared));
        locations.put(variable, Location.of(declared));
      }
    }
    return locations;
  }

  private static List<Node> restore(ExitValue exit, CodeBuilder builder) {
    IntegerSet context = builder.model().context();
    IntegerSet values = exit.values().and(context);
    if (values.isEmpty()) {
      return List.of();
    }
    List<String> name = List.of(ExitValue.VALUE);
    Expr value = builder.exprs().write(builder.solve(values, name).values().iterator().next());
    Type type = exit.counter().type();
    return builder.guarded(
        values.projectOut(name).condition(context),
        List.of(
            Build.assign(
                exit.counter(), value.type().sameValuesAs(type) ? value : new Cast(value, type))));
  }
}
