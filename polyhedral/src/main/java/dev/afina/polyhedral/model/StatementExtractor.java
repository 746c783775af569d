package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.SourceLoop.Numbering;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Privatization;
import dev.afina.transform.Rewrite;
import dev.afina.transform.StatementGrouping;
import dev.afina.transform.Uses;
import dev.afina.transform.VectorParts;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a nest into statements, and finds the {@link IterationSpace} of each. */
final class StatementExtractor {
  private final AffineConverter converter;
  private final Assumptions assumptions;
  private final Nest nest;
  private final Set<Variable> temporaries;
  private final DependenceAnalysis aliasing;
  private final Grouping grouping;

  final List<Unit> units = new ArrayList<>();

  /** What affine bounds and guards read. */
  final List<Occurrence> control = new ArrayList<>();

  final List<ExitValue.Source> liveLoops = new ArrayList<>();

  /** Sibling loops that share out one range, as after unrolling. Either may be empty. */
  private final Set<Loop> remainders = new HashSet<>();

  private int loopCount;

  /** The depth of the outermost loop that is being walked. */
  private int rootDepth;

  /** Which neighbours form one statement. */
  enum Grouping {
    BY_TEMPORARIES,
    VECTOR_PARTS,
    WHOLE_RUNS
  }

  /** A statement whose references are not resolved yet. */
  record Unit(IterationSpace space, List<Node> body, List<Occurrence> occurrences) {}

  StatementExtractor(
      Nest nest,
      Set<Variable> temporaries,
      AffineConverter converter,
      Assumptions assumptions,
      DependenceAnalysis aliasing,
      Grouping grouping) {
    this.grouping = grouping;
    this.nest = nest;
    this.temporaries = temporaries;
    this.converter = converter;
    this.assumptions = assumptions;
    this.aliasing = aliasing;
  }

  /** A statement for each of {@code units}, with its references taken from {@code storages}. */
  static List<Statement> resolve(List<Unit> units, Map<Variable, Storage> storages) {
    Map<Occurrence, Reference> references = new HashMap<>();
    for (Storage storage : storages.values()) {
      storage.references().forEach(each -> references.put(each.occurrence(), each));
    }
    List<Statement> statements = new ArrayList<>();
    for (Unit unit : units) {
      List<Reference> own =
          unit.occurrences().stream().map(references::get).filter(Objects::nonNull).toList();
      statements.add(new Statement(statements.size(), unit.space(), unit.body(), own));
    }
    return statements;
  }

  /** All that have been found, by their variables. */
  Map<Variable, List<Occurrence>> occurrences() {
    return Stream.concat(
            units.stream().flatMap(unit -> unit.occurrences().stream()), control.stream())
        .collect(
            Collectors.groupingBy(Occurrence::variable, LinkedHashMap::new, Collectors.toList()));
  }

  void visit(List<Node> body, IterationSpace space) {
    List<Loop> dividing =
        body.stream()
            .filter(Loop.class::isInstance)
            .map(Loop.class::cast)
            .filter(StatementExtractor::dividesInBounds)
            .toList();
    if (dividing.size() > 1) {
      remainders.addAll(dividing);
    }
    List<List<Node>> groups =
        switch (grouping) {
          case WHOLE_RUNS -> StatementGrouping.runs(body);
          case VECTOR_PARTS ->
              space.loops().isEmpty()
                  ? StatementGrouping.units(body, temporaries)
                  : StatementGrouping.units(
                      body, new VectorParts(space.loops().getLast().counter(), temporaries));
          case BY_TEMPORARIES -> StatementGrouping.units(body, temporaries);
        };
    for (List<Node> unit : groups) {
      boolean opened =
          unit.size() == 1
              && switch (unit.getFirst()) {
                case Loop loop -> openLoop(loop, space);
                case If guard -> openGuard(guard, space);
                default -> false;
              };
      if (!opened) {
        add(unit, space);
      }
    }
  }

  private static boolean dividesInBounds(Loop loop) {
    return loop.expressions().stream()
        .flatMap(Expr::walk)
        .anyMatch(part ->
            part instanceof Expr.Binary binary && binary.is(Operator.DIVIDE, Operator.REMAINDER));
  }

  private boolean openLoop(Loop written, IterationSpace space) {
    if (openLoop(written, space, Numbering.SAME)) {
      return true;
    }
    Optional<Loop> renumbered =
        nest.liveAfter().contains(written.counter())
            ? Optional.empty()
            : new LoopNormalization(written, expr -> !mayChange(List.of(written), expr))
                .affineAt(space, converter);
    if (renumbered.isEmpty()) {
      return false;
    }
    // Terms that cancelled out of the bounds must still be tested for overlap with the writes.
    control.addAll(AccessCollector.of(written.first(), space, written.origin(), converter));
    return openLoop(renumbered.get(), space, Numbering.FROM_ZERO);
  }

  private boolean openLoop(Loop loop, IterationSpace space, Numbering numbering) {
    Optional<LoopBounds> read = LoopBounds.read(loop, space, converter);
    if (read.isEmpty()) {
      return false;
    }
    LoopBounds bounds = read.get();
    loop.expressions()
        .forEach(expr -> control.addAll(AccessCollector.of(expr, space, loop.origin(), converter)));
    if (nest.liveAfter().contains(loop.counter())) {
      if (!space.predicates().isEmpty()) {
        throw MissedReason.COUNTER_DEPENDS_ON_DATA.at(loop.origin(), loop.counter().name());
      }
      liveLoops.add(new ExitValue.Source(loop, space, bounds));
    }
    String name = "c" + loopCount++;
    Affine dimension = Affine.of(name);
    assumptions
        .ownMagnitudes()
        .define(name, bounds.first(), bounds.last(), Math.abs(bounds.step()));
    IntegerSet iterations = space.domain().and(bounds.contains(dimension));
    if (space.loops().isEmpty()) {
      rootDepth = loop.depth();
    }
    // Only the deepest loops are assumed to run. Shallower ones serve edges, and are often empty.
    boolean deepest =
        grouping == Grouping.WHOLE_RUNS
            || (space.loops().size() + loop.depth() == rootDepth && !remainders.contains(loop));
    boolean rectangular =
        Stream.of(bounds.first(), bounds.last())
            .flatMap(Term::names)
            .noneMatch(space.dimensions()::contains);
    SourceLoop modelled =
        new SourceLoop(
            name,
            loop.counter(),
            bounds.counter(dimension),
            bounds.step() == -1,
            rectangular,
            numbering,
            loop.origin());
    visit(
        loop.body(),
        space.inside(
            modelled, iterations, space.certain() && deepest && assumptions.enter(iterations)));
    return true;
  }

  private boolean openGuard(If guard, IterationSpace space) {
    Expr condition = guard.condition();
    Optional<Term> affine = converter.condition(condition, space, guard.origin());
    if (affine.isPresent()) {
      control.addAll(AccessCollector.of(condition, space, guard.origin(), converter));
      visit(guard.whenTrue(), space.where(affine.get()));
      visit(guard.whenFalse(), space.where(affine.get().negate()));
      return true;
    }
    if (guard.depth() == 0 || mayChange(guard.children(), condition)) {
      return false;
    }
    // Each statement tests the condition for itself, so that the loops inside can move.
    visit(guard.whenTrue(), space.under(condition));
    visit(guard.whenFalse(), space.under(Rewrite.not(condition)));
    return true;
  }

  private boolean mayChange(List<Node> nodes, Expr expr) {
    return Uses.reads(expr).anyMatch(read -> aliasing.mayWrite(nodes, read));
  }

  private void add(List<Node> nodes, IterationSpace space) {
    IterationSpace own = space;
    if (Privatization.isCopyOut(nodes.getFirst()) && space.predicates().isEmpty()) {
      IntegerSet last = space.domain().minus(space.followedBy(space.domain(), space, false));
      own = new IterationSpace(space.loops(), last, List.of(), space.certain());
    }
    List<Node> body = nodes;
    for (Expr predicate : space.predicates().reversed()) {
      body = List.of(new If(predicate, body, List.of(), nodes.getFirst().origin()));
    }
    units.add(new Unit(own, body, AccessCollector.of(body, own, converter)));
  }
}
