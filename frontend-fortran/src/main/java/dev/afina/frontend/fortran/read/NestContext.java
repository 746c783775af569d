package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import dev.afina.frontend.fortran.write.Placement;
import dev.afina.frontend.fortran.write.Style;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Analyses the code around a nest: overlaps, liveness, threads and the names in use. */
final class NestContext {
  private final UnitSites unit;
  private final DoLoop first;
  private final DoLoop last;
  private final FlowAnalysis flow;
  private final Structure structure;
  private final Scope scope;
  private final Set<List<Symbol>> assigned;
  private final NestScope nestScope;

  /** {@code loops} follow one another. */
  NestContext(UnitSites unit, List<DoLoop> loops) {
    this(unit, loops, Set.of());
  }

  /** Other constructs than assignments, and callees, are known to change {@code alsoAssigned}. */
  NestContext(UnitSites unit, List<DoLoop> loops, Set<List<Symbol>> alsoAssigned) {
    this.unit = unit;
    first = loops.getFirst();
    last = loops.getLast();
    flow = unit.flow();
    structure = flow.structure();
    scope = structure.step(first.start()).scope();
    Position position =
        new Position(unit.sourceLines()::origin, structure.statement(first.start()));
    assigned = assigned();
    assigned.addAll(alsoAssigned);
    nestScope = NestScope.of(scope, position, unit.shadowed(), assigned);
  }

  Scope scope() {
    return scope;
  }

  /** The loops must be read with this context before any other method is called. */
  NestScope nestScope() {
    return nestScope;
  }

  private Set<List<Symbol>> assigned() {
    Set<List<Symbol>> assigned = new HashSet<>();
    for (int at = first.start(); at <= last.end(); at++) {
      Syntax syntax = structure.unguarded(at);
      if (syntax instanceof Action.Assignment assignment) {
        Designator.of(assignment.target(), scope).map(Designator::symbols).ifPresent(assigned::add);
      } else if (syntax instanceof Action.Do header) {
        assigned.add(List.of(scope.resolve(header.counter())));
      }
    }
    return assigned;
  }

  private Map<Variable, Designator> designators() {
    Map<Variable, Designator> designators = new LinkedHashMap<>(nestScope.designators());
    designators.keySet().removeIf(variable -> variable.home() == Variable.Home.NEST);
    return designators;
  }

  /** The variables from outside that {@code loops} may change. */
  Map<Variable, Designator> written(List<Node.Loop> loops) {

    Map<Variable, Designator> written = designators();
    written.keySet().retainAll(Uses.modified(List.copyOf(loops)));
    return written;
  }

  /** All that {@code loops} change, if they were read as if they changed less; and else nothing. */
  Set<List<Symbol>> unforeseen(List<Node.Loop> loops) {
    Set<List<Symbol>> all = new HashSet<>(assigned);
    return all.addAll(written(loops).values().stream().map(Designator::symbols).toList())
        ? all
        : Set.of();
  }

  /**
   * @param keepsOriginal whether the author's loops may still run in the place of new code, and so
   *     read what an earlier run of that has left
   */
  Nest nest(List<Node.Loop> loops, boolean keepsOriginal) {
    Map<Variable, Designator> written = written(loops);
    Set<Variable> liveAfter =
        written.entrySet().stream()
            .filter(entry ->
                entry.getKey().rank() == 0 && flow.isLiveAfter(last, entry.getValue().root()))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet());
    return new Nest(
        loops,
        Overlaps.among(designators(), written.keySet()),
        liveAfter,
        new Surroundings(
            unit.takenNames(scope),
            isThreadSafe() && threadsMayStart(),
            false,
            false,
            nestScope.copies().premises(),
            written.entrySet().stream()
                .filter(entry -> entry.getKey().rank() > 0 && entry.getValue().path().size() == 1)
                .filter(entry ->
                    keepsOriginal
                        ? !flow.isLiveAfter(last, entry.getValue().root())
                        : flow.isReadOnlyIn(
                            new StepRange(first.start(), last.end()), entry.getValue().root()))
                .map(Map.Entry::getKey)
                .collect(Collectors.toSet())));
  }

  /** In lower case, the outer names that the loops depend on. */
  Set<String> neededNames() {
    Set<String> names = new TreeSet<>(nestScope.userNames());
    scope.file().macros().names().forEach(macro -> names.add(Names.key(macro)));
    nestScope
        .designators()
        .keySet()
        .forEach(variable ->
            names.addAll(Names.in(variable.type().spelling().replaceFirst("^[^(]*", ""))));
    return names;
  }

  /** Refuses a block local that hides a needed name, as statements may move across blocks. */
  void requireVisibleNames() {
    Set<String> names = neededNames();
    for (String local : nestScope.locals().declared()) {
      if (names.contains(local) || FortranNestWriter.INTRINSICS.contains(local)) {
        throw nestScope.refuse(MissedReason.BLOCK_HIDES_NAME, local);
      }
    }
  }

  boolean isThreadSafe() {
    return designators().values().stream()
            .noneMatch(designator -> Variables.isThreadPrivate(designator.path().getFirst()))
        && nestScope.functions().values().stream().allMatch(PureFunction::suitsThreads);
  }

  private boolean threadsMayStart() {
    return !isPure() && flow.regions().around(first).isEmpty();
  }

  private boolean isPure() {
    return scope
            .outwards()
            .flatMap(outer -> outer.heading().stream())
            .anyMatch(Specification.Unit::pure)
        || structure
            .around(first.start())
            .anyMatch(
                head -> structure.syntax(head) instanceof Action.Do outer && outer.concurrent());
  }

  /** {@code others} are the variables that {@code steps} name besides those in the IR. */
  Placement placement(
      StepRange steps, List<Node.Loop> loops, Set<Symbol> others, IntPredicate isDropped) {
    List<Node> nodes = List.copyOf(loops);
    List<Statement> statements =
        IntStream.rangeClosed(first.start(), last.end()).mapToObj(structure::statement).toList();
    Map<Symbol, String> named = new LinkedHashMap<>();
    designators().forEach((variable, designator) -> named.put(designator.root(), variable.name()));
    others.forEach(symbol -> named.putIfAbsent(symbol, symbol.name()));
    return new Placement(
        steps.lines(structure, unit.sourceLines()),
        Style.of(unit.sourceLines(), statements, scope.file()),
        unit.takenNames(scope),
        Stream.concat(
                FortranNestWriter.INTRINSICS.stream(), FortranNestWriter.RARE_INTRINSICS.stream())
            .filter(name -> unit.shadowed().hides(name, scope))
            .collect(Collectors.toSet()),
        named.keySet().stream().filter(this::wouldBeCaptured).map(named::get).toList(),
        neededNames(),
        unit.nonPrivatizable(),
        nodes,
        new BuildGuardAnalysis(unit, steps, nestScope).guard(nodes, isDropped),
        Optional.empty(),
        followsDirective(steps),
        nestScope.copies().names(),
        Optional.empty(),
        isPure());
  }

  private boolean followsDirective(StepRange steps) {
    int before = steps.first() - 1;
    while (before >= 0 && (!structure.statement(before).isCode() || flow.mayBeAbsent(before))) {
      Statement statement = structure.statement(before--);
      if (statement.kind() == Statement.Kind.OPEN_MP && !statement.text().startsWith("end")) {
        return true;
      }
    }
    return false;
  }

  /** The nest's variables that have no declaration, and that a new block might name first. */
  List<String> undeclared() {
    return designators().values().stream()
        .map(Designator::root)
        .filter(this::isFirstNamedHere)
        .map(Symbol::name)
        .distinct()
        .toList();
  }

  private boolean isFirstNamedHere(Symbol symbol) {
    return scope.declared(symbol.name()).isEmpty()
        && symbol.owner().equals(scope.unit())
        && !unit.firstMentions().precede(symbol.name(), first.start());
  }

  /**
   * Whether a new block would capture {@code symbol}. gfortran makes an undeclared variable local
   * to the block in which it first occurs, which matters if it carries a value into or out of the
   * nest. A use in an earlier loop does not help, as that loop may get a block too.
   */
  private boolean wouldBeCaptured(Symbol symbol) {
    return isFirstNamedHere(symbol)
        && (flow.isLiveBefore(first, symbol) || flow.isLiveAfter(last, symbol));
  }
}
