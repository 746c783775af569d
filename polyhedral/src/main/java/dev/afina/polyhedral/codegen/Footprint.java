package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Observe;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.ExitValue;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.lanes.PartialEvaluation;
import dev.afina.transform.program.LiveSections;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Code that observes what a nest wrote, so that two builds of it can be compared. */
public final class Footprint {
  private final CodeBuilder builder;
  private final Model model;
  private final LiveSections live;
  private final Set<Variable> changed;

  /** The elements that one scan visits, by its points and the loops that it runs again. */
  private final Map<List<Object>, Visit> visits = new LinkedHashMap<>();

  private record Visit(
      Statement statement,
      IntegerSet points,
      List<Scan.Dimension> dimensions,
      Set<Expr> elements) {}

  private Footprint(CodeBuilder builder, LiveSections live) {
    this.live = live;
    this.builder = builder;
    model = builder.model();
    changed = Uses.changed(model.nest().nodes());
  }

  public static List<Node> of(Model model) {
    return new Footprint(CodeBuilder.of(model), LiveSections.UNKNOWN).write(List.of());
  }

  /**
   * For the {@code model} of an {@code evaluated} nest. An array that is {@code live} only in part
   * is left out.
   */
  public static List<Node> of(Model model, PartialEvaluation.Result evaluated, LiveSections live) {
    List<Expr> tests =
        evaluated.requirements().stream()
            .filter(test -> !(test instanceof Expr.BooleanLiteral))
            .toList();
    if (!tests.stream().allMatch(test -> LaneCodegen.isSafe(test, model))) {
      throw MissedReason.NO_LANES.at(model.nest().origin());
    }
    return new Footprint(CodeBuilder.of(model), live).write(tests);
  }

  private List<Node> write(List<Expr> tests) {
    for (Statement statement : model.statements()) {
      statement.references().stream()
          .filter(reference -> reference.write() && isObservable(reference, statement))
          .forEach(reference -> add(reference, statement));
    }
    List<Node> observations = new ArrayList<>();
    visits.values().forEach(visit -> observations.addAll(scan(visit)));
    for (ExitValue exit : model.exits()) {
      IntegerSet isSet = exit.values().projectOut(List.of(ExitValue.VALUE));
      List<Node> observe = List.of(new Observe(Access.of(exit.counter())));
      observations.addAll(builder.scan().over(isSet, List.of(), _ -> observe));
    }
    Guard guard = Guard.of(builder, tests, Optional.empty(), "tuned");
    return Lists.append(
        guard.setup(), new If(guard.condition(), observations, List.of(), Origin.GENERATED));
  }

  /** Whether the element outlives the nest, and can be found again after it. */
  private boolean isObservable(Reference reference, Statement statement) {
    Variable variable = reference.variable();
    if (variable.rank() == 0) {
      return variable.home() == Variable.Home.REACHED
          || model.nest().liveAfter().contains(variable);
    }
    return variable.home() != Variable.Home.NEST
        && !model.nest().surroundings().deadArrays().contains(variable)
        && live.of(variable).isEmpty()
        && (reference.isExact() || !reference.occurrence().conditional())
        && reference.occurrence().access().subscripts().stream()
            .flatMap(Uses::reads)
            .allMatch(used ->
                statement.space().loopOn(used).isPresent()
                    || (!changed.contains(used) && used.home() != Variable.Home.NEST));
  }

  /** Only the loops that the subscripts mention are run again. */
  private void add(Reference reference, Statement statement) {
    Access access = reference.occurrence().access();
    List<SourceLoop> loops = statement.space().loops();
    Set<String> mentioned =
        loops.stream()
            .filter(loop -> Uses.mentions(access, loop.counter()))
            .flatMap(loop -> loop.value().names())
            .collect(Collectors.toSet());
    List<Scan.Dimension> dimensions =
        loops.stream()
            .filter(loop -> mentioned.contains(loop.dimension()))
            .map(loop -> new Scan.Dimension(loop.dimension(), loop.counter(), "seen"))
            .toList();
    IntegerSet points =
        reference.space().domain().projectOut(statement.dimensionsExcept(mentioned));
    visits
        .computeIfAbsent(
            List.of(statement, points, dimensions),
            _ -> new Visit(statement, points, dimensions, new LinkedHashSet<>()))
        .elements()
        .add(Rewrite.plain(access));
  }

  private List<Node> scan(Visit visit) {
    return builder
        .scan()
        .over(
            visit.points(),
            visit.dimensions(),
            values -> {
              StatementInstance instance =
                  new StatementInstance(visit.statement(), values, Map.of(), builder);
              return visit.elements().stream()
                  .<Node>map(element -> new Observe(instance.write(element)))
                  .toList();
            });
  }
}
