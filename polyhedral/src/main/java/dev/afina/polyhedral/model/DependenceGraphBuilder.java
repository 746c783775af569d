package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Walks a nest's tree, and makes a {@link DependenceGraph} of it. */
final class DependenceGraphBuilder {

  private final Nest nest;
  private final Aliasing aliasing;
  private final Isl isl;
  private final Assumptions assumptions;
  private final Set<Variable> changing;
  private final AffineConverter reader;
  private final LoopRelaxation relaxation;
  private final List<StatementExtractor.Unit> units = new ArrayList<>();
  private final List<List<Integer>> paths = new ArrayList<>();
  private final Map<List<Integer>, IterationSpace> affineLoops = new HashMap<>();
  private final Map<Occurrence, Access> spellings = new HashMap<>();

  /** Where a node stands, and whether more than its domain decides if it runs. */
  private record Spot(IterationSpace place, List<Integer> path, boolean conditional) {
    Spot child(int index) {
      return new Spot(place, Lists.append(path, index), conditional);
    }
  }

  DependenceGraphBuilder(Nest nest, Aliasing aliasing, Isl isl) {
    this.nest = nest;
    this.aliasing = aliasing;
    this.isl = isl;
    assumptions = new Assumptions(isl);
    changing = aliasing.changing(nest.nodes());
    reader = new AffineConverter(assumptions, changing);
    relaxation = new LoopRelaxation(reader, assumptions, aliasing, nest.depth());
  }

  DependenceGraph model() {

    IterationSpace outside =
        new IterationSpace(List.of(), isl.set(Operation.TRUE), List.of(), true);
    visit(nest.nodes(), 0, new Spot(outside, List.of(), false), new IndexPropagation(changing));
    Map<Variable, Storage> storages = storages();
    List<Statement> statements = StatementExtractor.resolve(units, storages);
    DependenceAnalysis conflicts =
        new DependenceAnalysis(aliasing.entangled(), assumptions.known());
    Model model =
        new Model(
            isl,
            nest,
            statements,
            conflicts.dependences(statements),
            conflicts,
            storages,
            List.of(),
            List.of(),
            List.of(),
            assumptions);
    return new DependenceGraph(model, paths, affineLoops, spellings);
  }

  private void visit(List<Node> nodes, int firstIndex, Spot parent, IndexPropagation indices) {
    Spot reached = parent;
    for (int k = 0; k < nodes.size(); k++) {
      Node node = nodes.get(k);
      Spot spot = reached.child(firstIndex + k);
      add(node, spot, indices);
      switch (node) {
        case Loop loop -> visitBody(loop, spot, indices.without(aliasing.changing(List.of(loop))));
        case If guard -> {
          visit(guard.whenTrue(), 0, branch(guard, true, spot, indices), indices.without(Set.of()));
          visit(
              guard.whenFalse(),
              guard.whenTrue().size(),
              branch(guard, false, spot, indices),
              indices.without(Set.of()));
        }
        default -> visit(node.children(), 0, spot, indices.without(Set.of()));
      }
      indices.pass(node, aliasing.changing(List.of(node)), spot.place());
      if (Flow.mayContinue(node)) {
        reached = new Spot(narrowed(parent.place(), Operation.TRUE), parent.path(), true);
      }
    }
  }

  private void visitBody(Loop loop, Spot spot, IndexPropagation indices) {
    Loop header = loop.mapRange(indices::inline);
    Optional<IterationSpace> exact = relaxation.exactly(header, spot.place());
    exact.ifPresent(inside -> affineLoops.put(spot.path(), inside));
    IterationSpace inside = exact.orElseGet(() -> relaxation.loosely(header, spot.place()));
    visit(
        loop.body(),
        0,
        new Spot(inside, spot.path(), spot.conditional() || exact.isEmpty()),
        indices);
  }

  private Spot branch(If guard, boolean outcome, Spot spot, IndexPropagation indices) {
    Expr condition = indices.inline(guard.condition());
    boolean affine = reader.condition(condition, spot.place(), guard.origin()).isPresent();
    Term implied =
        AccessCollector.implied(condition, outcome, spot.place(), guard.origin(), reader);
    return new Spot(narrowed(spot.place(), implied), spot.path(), spot.conditional() || !affine);
  }

  /** Without a guard no parameter is evaluated early, so any may be used anywhere. */
  private IterationSpace narrowed(IterationSpace place, Term condition) {
    return new IterationSpace(
        place.loops(), place.domain().and(condition), List.of(), !aliasing.guarded());
  }

  private void add(Node node, Spot spot, IndexPropagation indices) {
    IterationSpace place = spot.place();
    List<Occurrence> found = new ArrayList<>();
    if (node instanceof Assign) {
      found.addAll(AccessCollector.of(List.of(node), place, reader));
    } else {
      node.expressions()
          .forEach(expr -> found.addAll(AccessCollector.of(expr, place, node.origin(), reader)));
    }
    found.removeIf(occurrence -> place.loopOn(occurrence.variable()).isPresent());
    assignedScalar(node)
        .ifPresent(
            scalar -> found.add(new Occurrence(Access.of(scalar), true, 0, place, node.origin())));
    List<Occurrence> inlined = new ArrayList<>();
    for (Occurrence occurrence : found) {
      inlined.add(
          new Occurrence(
              occurrence.access().map(indices::inline),
              occurrence.write(),
              occurrence.conditions() + (spot.conditional() ? 1 : 0),
              occurrence.place(),
              occurrence.origin()));
      spellings.put(inlined.getLast(), (Access) Rewrite.plain(occurrence.access()));
    }
    units.add(new StatementExtractor.Unit(place, List.of(node), inlined));
    paths.add(spot.path());
  }

  private static Optional<Variable> assignedScalar(Node node) {
    return switch (node) {
      case Loop loop -> Optional.of(loop.counter());
      case Declare declare when declare.initial().isPresent() -> Optional.of(declare.variable());
      default -> Optional.empty();
    };
  }

  private Map<Variable, Storage> storages() {
    Map<Variable, Storage> storages = new LinkedHashMap<>();
    units.stream()
        .flatMap(unit -> unit.occurrences().stream())
        .collect(
            Collectors.groupingBy(Occurrence::variable, LinkedHashMap::new, Collectors.toList()))
        .forEach((variable, all) ->
            storages.put(
                variable,
                needsIndices(variable)
                    ? Storage.of(all, reader, assumptions)
                    : Storage.unknown(all)));
    return storages;
  }

  /** IndexPropagation can cost an assumption, and say nothing of rows that may overlap. */
  private boolean needsIndices(Variable variable) {
    if (aliasing.guarded()) {
      return changing.contains(variable)
          || nest.overlaps().stream()
              .anyMatch(
                  overlap -> overlap.first().equals(variable) || overlap.second().equals(variable));
    }
    return variable.shape().pointerLevels() == 0 && Uses.modified(nest.nodes()).contains(variable);
  }
}
