package dev.afina.polyhedral.model;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.model.StatementExtractor.Grouping;
import dev.afina.polyhedral.term.Operation;
import dev.afina.transform.Aliasing;
import dev.afina.transform.ContinueRemoval;
import dev.afina.transform.IndexInlining;
import dev.afina.transform.Privatization;
import dev.afina.transform.SumInPlace;
import dev.afina.transform.Temporary;
import dev.afina.transform.Uses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Takes a nest through the steps that make a {@link Model} of it. */
final class ModelBuilder {
  private final Nest nest;
  private final Isl isl;
  private final Assumptions assumptions;
  private final Set<Variable> counters;
  private final Aliasing aliasing;
  private final Privatization privatization;

  ModelBuilder(Nest nest, Isl isl) {
    ModelLimits.check(nest);
    this.nest = nest;
    this.isl = isl;
    assumptions = new Assumptions(isl);
    counters = Uses.counters(nest.nodes());
    privatization = new Privatization(nest.liveAfter());
    aliasing = Aliasing.of(nest, true);
  }

  Model model() {
    return model(normalized(), Grouping.BY_TEMPORARIES);
  }

  Model modelWithVectorParts() {
    return model(normalized(), Grouping.VECTOR_PARTS);
  }

  /** The model in which sums accumulate in their elements, if there is such a sum. */
  Optional<Model> modelWithSumsInPlace() {
    Set<Variable> carried = Uses.carriedIntoLoops(nest.nodes());
    if (carried.isEmpty()) {
      return Optional.empty();
    }
    List<Node> normalized = normalized();
    SumInPlace sums = new SumInPlace(data(normalized), aliasing);
    List<Node> roots = normalized;
    for (Temporary temporary : privatization.temporaries()) {
      if (temporary.depth() > 1 && carried.contains(temporary.original())) {
        roots = sums.apply(roots, temporary.variable(), temporary.depth());
      }
    }
    return roots.equals(normalized)
        ? Optional.empty()
        : Optional.of(model(roots, Grouping.BY_TEMPORARIES));
  }

  private Model model(List<Node> roots, Grouping grouping) {
    AffineConverter converter = new AffineConverter(assumptions, aliasing.changing(roots));
    Set<Variable> copies =
        privatization.temporaries().stream().map(Temporary::variable).collect(Collectors.toSet());
    StatementExtractor extractor =
        new StatementExtractor(
            nest,
            copies,
            converter,
            assumptions,
            new DependenceAnalysis(aliasing.aliasPairs(), assumptions.known()),
            grouping);
    extractor.visit(roots, new IterationSpace(List.of(), isl.set(Operation.TRUE), List.of(), true));
    List<StatementExtractor.Unit> units = extractor.units;
    checkUnits(units);

    Map<Boolean, List<Temporary>> byReach =
        privatization.temporaries().stream()
            .filter(temporary -> Uses.mentions(roots, temporary.variable()))
            .collect(Collectors.partitioningBy(temporary -> staysInOneInstance(temporary, units)));
    List<Temporary> inner = byReach.getOrDefault(true, List.of());
    List<Temporary> expanded = byReach.getOrDefault(false, List.of());
    Map<Variable, Storage> storages = storages(extractor, converter, inner, expanded);
    SmallWorkArrays.pinConstants(storages.values(), assumptions, isl);
    List<Statement> statements = statements(units, storages);
    // A temporary of statements that never run needs no room.
    List<Temporary> unused =
        expanded.stream()
            .filter(temporary ->
                statements.stream()
                    .noneMatch(statement -> Uses.mentions(statement.body(), temporary.variable())))
            .toList();
    unused.forEach(temporary -> storages.remove(temporary.variable()));
    DependenceAnalysis conflicts =
        new DependenceAnalysis(aliasing.aliasPairs(), assumptions.known());
    Model model =
        new Model(
            isl,
            nest,
            statements,
            conflicts.dependences(statements),
            conflicts,
            storages,
            expanded.stream().filter(temporary -> !unused.contains(temporary)).toList(),
            inner,
            ExitValue.of(extractor.liveLoops),
            assumptions);
    checkIrregularLoops(model);
    return model;
  }

  private List<Node> normalized() {
    List<Node> roots =
        nest.loops().stream()
            .<Node>map(root -> root.withBody(ContinueRemoval.apply(root.body())))
            .toList();
    for (Variable variable : Privatization.copyable(roots, aliasing)) {
      if (!counters.contains(variable)) {
        roots = privatization.apply(roots, variable);
      }
    }
    return IndexInlining.apply(roots, privatization.temporaries(), data(roots));
  }

  private Set<Variable> data(List<Node> roots) {
    Set<Variable> data = aliasing.changing(roots);
    data.removeAll(counters);
    return data;
  }

  private void checkUnits(List<StatementExtractor.Unit> units) {
    if (units.size() > ModelLimits.MOST_STATEMENTS) {
      throw MissedReason.TOO_LARGE_IN_MODEL.at(
          nest.origin(), ModelLimits.MOST_STATEMENTS, "groups of statements");
    }
    for (StatementExtractor.Unit unit : units) {
      for (Loop loop : Uses.loops(unit.body()).toList()) {
        if (unit.space().loops().isEmpty()) {
          throw MissedReason.IRREGULAR_BOUNDS.at(loop.origin(), loop.counter().name());
        }
        if (nest.liveAfter().contains(loop.counter())) {
          throw MissedReason.COUNTER_DEPENDS_ON_DATA.at(loop.origin(), loop.counter().name());
        }
      }
    }
  }

  private static boolean staysInOneInstance(
      Temporary temporary, List<StatementExtractor.Unit> units) {
    List<StatementExtractor.Unit> users =
        units.stream().filter(unit -> Uses.mentions(unit.body(), temporary.variable())).toList();
    return users.size() == 1 && users.getFirst().space().loops().size() <= temporary.depth();
  }

  private Map<Variable, Storage> storages(
      StatementExtractor extractor,
      AffineConverter converter,
      List<Temporary> inner,
      List<Temporary> expanded) {
    Map<Variable, List<Occurrence>> occurrences = extractor.occurrences();
    occurrences.keySet().removeAll(counters);
    inner.forEach(temporary -> occurrences.remove(temporary.variable()));
    Map<Variable, Integer> depths =
        expanded.stream().collect(Collectors.toMap(Temporary::variable, Temporary::depth));
    Map<Variable, Storage> storages = new LinkedHashMap<>();
    occurrences.forEach((variable, all) -> {
      Integer depth = depths.get(variable);
      storages.put(
          variable,
          depth == null
              ? Storage.of(all, converter, assumptions, isReadOnly(variable))
              : Storage.expanded(all, depth));
    });
    return storages;
  }

  private boolean isReadOnly(Variable variable) {
    return !Uses.changed(nest.nodes()).contains(variable)
        && nest.overlaps().stream()
            .noneMatch(
                overlap -> overlap.first().equals(variable) || overlap.second().equals(variable));
  }

  private List<Statement> statements(
      List<StatementExtractor.Unit> units, Map<Variable, Storage> storages) {
    List<StatementExtractor.Unit> reached =
        units.stream()
            .filter(unit -> !unit.space().domain().and(assumptions.known()).isEmpty())
            .toList();
    if (reached.isEmpty()) {
      throw MissedReason.EMPTY_NEST.at(nest.origin());
    }
    return StatementExtractor.resolve(reached, storages);
  }

  /**
   * A loop that could not be modelled stays inside one statement. That pays only if the outermost
   * loop is parallel; otherwise it is better to optimize the nests inside.
   */
  private static void checkIrregularLoops(Model model) {
    for (Statement statement : model.statements()) {
      Optional<Loop> irregular = Uses.loops(statement.body()).findFirst();
      if (irregular.isPresent()
          && !model.carriedBy(statement.space().loops().getFirst()).isEmpty()) {
        throw MissedReason.IRREGULAR_BOUNDS.at(
            irregular.get().origin(), irregular.get().counter().name());
      }
    }
  }
}
