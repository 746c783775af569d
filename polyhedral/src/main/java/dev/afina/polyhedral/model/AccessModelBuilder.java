package dev.afina.polyhedral.model;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Operation;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Uses;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Makes the {@link Model#ofAccesses model of a nest's accesses}. */
final class AccessModelBuilder {
  private static final int MOST_NODES = 5000;

  private final Nest nest;
  private final Isl isl;

  AccessModelBuilder(Nest nest, Isl isl) {
    ModelLimits.checkSize(nest, MOST_NODES);
    this.nest = nest;
    this.isl = isl;
  }

  Model model() {
    Assumptions assumptions = new Assumptions(isl);
    Aliasing aliasing = Aliasing.of(nest, true);
    AffineConverter converter = new AffineConverter(assumptions, aliasing.changing(nest.nodes()));
    StatementExtractor extractor =
        new StatementExtractor(
            nest,
            Set.of(),
            converter,
            assumptions,
            new DependenceAnalysis(aliasing.aliasPairs(), assumptions.known()),
            StatementExtractor.Grouping.WHOLE_RUNS);
    extractor.visit(
        nest.nodes(), new IterationSpace(List.of(), isl.set(Operation.TRUE), List.of(), true));
    Set<Variable> counters = Uses.counters(nest.nodes());
    Map<Variable, Storage> storages = new LinkedHashMap<>();
    extractor
        .occurrences()
        .forEach((variable, all) -> {
          if (!counters.contains(variable)) {
            storages.put(
                variable,
                variable.home() == Variable.Home.NEST
                    ? Storage.unknown(all)
                    : Storage.of(all, converter, assumptions, false));
          }
        });
    List<StatementExtractor.Unit> reached =
        extractor.units.stream()
            .filter(unit -> !unit.space().domain().and(assumptions.known()).isEmpty())
            .toList();
    if (reached.isEmpty()) {
      throw MissedReason.EMPTY_NEST.at(nest.origin());
    }
    return new Model(
        isl,
        nest,
        StatementExtractor.resolve(reached, storages),
        List.of(),
        new DependenceAnalysis(aliasing.aliasPairs(), assumptions.known()),
        storages,
        List.of(),
        List.of(),
        List.of(),
        assumptions);
  }
}
