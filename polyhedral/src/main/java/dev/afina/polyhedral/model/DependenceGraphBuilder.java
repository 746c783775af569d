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
  private final AffineConverter converter;
  private final LoopRelaxation relaxation;
  private final List<StatementExtractor.Unit> units = new ArrayList<>();
  private final List<List<Integer>> paths = new ArrayList<>();
  private final Map<List<Integer>, IterationSpace> affineLoops = new HashMap<>();
  private final Map<Occurrence, Access> spellings = new HashMap<>();

  /** Where a node stands, and whether more than its domain decides if it runs. */
  private record Cursor(IterationSpace space, List<Integer> path, boolean conditional) {
    Cursor child(int index) {
      return new Cursor(space, Lists.append(path, index), conditional);
    }
  }

  DependenceGraphBuilder(Nest nest, Aliasing aliasing, Isl isl) {
    this.nest = nest;
    this.aliasing = aliasing;
    this.isl = isl;
    assumptions = new Assumptions(isl);
    changing = aliasing.changing(nest.nodes());
    converter = new AffineConverter(assumptions, changing);
    relaxation = new LoopRelaxation(converter, assumptions, aliasing, nest.depth());
  }

  DependenceGraph model() {

    IterationSpace outside =
        new IterationSpace(List.of(), isl.set(Operation.TRUE), List.of(), true);
    visit(nest.nodes(), 0, new Cursor(outside, List.of(), false), new IndexPropagation(changing));
    Map<Variable, Storage> storages = storages();
    List<Statement> statements = StatementExtractor.resolve(units, storages);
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
            List.of(),
            List.of(),
            List.of(),
            assumptions);
    return new DependenceGraph(model, paths, affineLoops, spellings);
  }

  private void visit(List<Node> nodes, int firstIndex, Cursor parent, IndexPropagation indices) {
    Cursor reached = parent;
    for (int k = 0; k < nodes.size(); k++) {
      Node node = nodes.get(k);
      Cursor cursor = reached.child(firstIndex + k);
      add(node, cursor, indices);
      switch (node) {
        case Loop loop ->
            visitBody(loop, cursor, indices.without(aliasing.changing(List.of(loop))));
        case If guard -> {
          visit(
              guard.whenTrue(), 0, branch(guard, true, cursor, indices), indices.without(Set.of()));
          visit(
              guard.whenFalse(),
              guard.whenTrue().size(),
              branch(guard, false, cursor, indices),
              indices.without(Set.of()));
        }
        default -> visit(node.children(), 0, cursor, indices.without(Set.of()));
      }
      indices.pass(node, aliasing.changing(List.of(node)), cursor.space());
      if (Flow.mayContinue(node)) {
        reached = new Cursor(narrowed(parent.space(), Operation.TRUE), parent.path(), true);
      }
    }
  }

  private void visitBody(Loop loop, Cursor cursor, IndexPropagation indices) {
    Loop header = loop.mapRange(indices::inline);
    Optional<IterationSpace> exact = relaxation.exactly(header, cursor.space());
    exact.ifPresent(inside -> affineLoops.put(cursor.path(), inside));
    IterationSpace inside = exact.orElseGet(() -> relaxation.loosely(header, cursor.space()));
    visit(
        loop.body(),
        0,
        new Cursor(inside, cursor.path(), cursor.conditional() || exact.isEmpty()),
        indices);
  }

  private Cursor branch(If guard, boolean outcome, Cursor cursor, IndexPropagation indices) {
    Expr condition = indices.inline(guard.condition());
    boolean affine = converter.condition(condition, cursor.space(), guard.origin()).isPresent();
    Term implied =
        AccessCollector.implied(condition, outcome, cursor.space(), guard.origin(), converter);
    return new Cursor(
        narrowed(cursor.space(), implied), cursor.path(), cursor.conditional() || !affine);
  }

  /** Without a guard no parameter is evaluated early, so every space counts as reached. */
  private IterationSpace narrowed(IterationSpace space, Term condition) {
    return new IterationSpace(
        space.loops(), space.domain().and(condition), List.of(), !aliasing.guarded());
  }

  private void add(Node node, Cursor cursor, IndexPropagation indices) {
    IterationSpace space = cursor.space();
    List<Occurrence> found = new ArrayList<>();
    if (node instanceof Assign) {
      found.addAll(AccessCollector.of(List.of(node), space, converter));
    } else {
      node.expressions()
          .forEach(expr -> found.addAll(AccessCollector.of(expr, space, node.origin(), converter)));
    }
    found.removeIf(occurrence -> space.loopOn(occurrence.variable()).isPresent());
    assignedScalar(node)
        .ifPresent(
            scalar -> found.add(new Occurrence(Access.of(scalar), true, 0, space, node.origin())));
    List<Occurrence> inlined = new ArrayList<>();
    for (Occurrence occurrence : found) {
      Access access = occurrence.access().map(indices::inline);
      inlined.add(occurrence.with(access, cursor.conditional() ? 1 : 0));
      spellings.put(inlined.getLast(), (Access) Rewrite.plain(occurrence.access()));
    }
    units.add(new StatementExtractor.Unit(space, List.of(node), inlined));
    paths.add(cursor.path());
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
                    ? Storage.of(all, converter, assumptions, false)
                    : Storage.unknown(all)));
    return storages;
  }

  /** Analysing subscripts may add an assumption, and is of no use for rows behind pointers. */
  private boolean needsIndices(Variable variable) {
    if (aliasing.guarded()) {
      return changing.contains(variable)
          || nest.overlaps().stream()
              .anyMatch(
                  overlap -> overlap.first().equals(variable) || overlap.second().equals(variable));
    }
    return !variable.shape().mayOverlapItself() && Uses.modified(nest.nodes()).contains(variable);
  }
}
