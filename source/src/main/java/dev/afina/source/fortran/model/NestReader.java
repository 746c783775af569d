package dev.afina.source.fortran.model;

import dev.afina.nest.Nest;
import dev.afina.nest.Node;
import dev.afina.nest.Surroundings;
import dev.afina.nest.Variable;
import dev.afina.source.fortran.flow.DoLoop;
import dev.afina.source.fortran.flow.Flow;
import dev.afina.source.fortran.flow.Structure;
import dev.afina.source.fortran.parse.Action;
import dev.afina.source.fortran.parse.Names;
import dev.afina.source.fortran.parse.Specification;
import dev.afina.source.fortran.parse.Syntax;
import dev.afina.source.fortran.scan.Listing;
import dev.afina.source.fortran.scan.Statement;
import dev.afina.source.fortran.scope.Designator;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.Symbol;
import dev.afina.source.fortran.write.FortranWriter;
import dev.afina.source.fortran.write.Placement;
import dev.afina.source.fortran.write.Style;
import dev.afina.source.read.Site;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Reads one loop, with all that it contains, as a nest. */
final class NestReader {
  private static final int MOST_STEPS = 2000;

  private final UnitSites unit;
  private final DoLoop loop;
  private final Flow flow;
  private final Structure structure;
  private final Scope scope;
  private final Position position;

  NestReader(UnitSites unit, DoLoop loop) {
    this.unit = unit;
    this.loop = loop;
    flow = unit.flow();
    structure = flow.structure();
    scope = structure.step(loop.start()).scope();
    position = new Position(unit.listing()::origin, structure.statement(loop.start()));
  }

  /** Throws a {@link Refusal} if the loop is no nest. */
  Site.Read read(int lastLine, List<Site> inner) {
    requireReadable();
    Extent extent = Extent.of(loop, flow, unit.listing().lines(), position);
    Reading reading = Reading.of(scope, position, unit.shadows(), assigned());
    Node.Loop root = new BodyReader(structure, reading).loop(loop.start());
    position.moveTo(structure.statement(loop.start()));

    Map<Variable, Designator> designators = new LinkedHashMap<>(reading.variables().designators());
    designators.keySet().removeIf(variable -> variable.home() == Variable.Home.NEST);
    Map<Variable, Designator> written = new LinkedHashMap<>(designators);
    written.keySet().retainAll(BodyReader.written(root));
    requireUnchanged(reading.functions(), written.values());
    requireIntrinsics(reading);
    boolean threadSafe =
        designators.values().stream()
                .noneMatch(designator -> Variables.isThreadPrivate(designator.path().getFirst()))
            && reading.functions().values().stream().allMatch(PureFunction::suitsThreads);
    requireSerialMeaning(root, extent, threadSafe);

    Surroundings surroundings =
        new Surroundings(unit.takenNames(scope), threadSafe && threadsMayStart(), false, false);
    Nest nest =
        new Nest(
            root, Overlaps.among(designators, written.keySet()), liveAfter(written), surroundings);
    return new Site.Read(
        nest, new FortranWriter(placement(extent, designators, surroundings)), lastLine, inner);
  }

  private void requireReadable() {
    if (!structure.isBalanced()) {
      throw position.refuse(Obstacle.UNBALANCED_CONSTRUCTS);
    }
    if (!scope.file().dialect().hasBlocks()) {
      throw position.refuse(Obstacle.OLD_STANDARD);
    }
    if (loop.end() - loop.start() > MOST_STEPS) {
      throw position.refuse(Obstacle.TOO_LARGE);
    }
  }

  private Set<List<Symbol>> assigned() {
    Set<List<Symbol>> assigned = new HashSet<>();
    for (int at = loop.start(); at < loop.end(); at++) {
      Syntax syntax =
          structure.syntax(at) instanceof Action.Guarded guarded
              ? guarded.action()
              : structure.syntax(at);
      if (syntax instanceof Action.Assignment assignment) {
        Designator.of(assignment.target(), scope).map(Designator::symbols).ifPresent(assigned::add);
      } else if (syntax instanceof Action.Do header) {
        assigned.add(List.of(scope.resolve(header.counter())));
      }
    }
    return assigned;
  }

  private void requireUnchanged(
      Map<String, PureFunction> functions, Collection<Designator> written) {
    functions.forEach((name, function) -> {
      for (Designator target : written) {
        if (function.outerReads().stream()
            .anyMatch(read -> Overlaps.mayShare(List.of(read), target.path()))) {
          throw position.refuse(Obstacle.FUNCTION_READS, name, target.root().name());
        }
      }
    });
  }

  private void requireIntrinsics(Reading reading) {
    Set<String> names = new TreeSet<>(reading.userNames());
    scope.file().macros().names().forEach(macro -> names.add(Names.key(macro)));
    reading
        .variables()
        .designators()
        .keySet()
        .forEach(variable ->
            names.addAll(Names.in(variable.type().spelling().replaceFirst("^[^(]*", ""))));
    for (String local : reading.locals().declared()) {
      if (names.contains(local) || FortranWriter.INTRINSICS.contains(local)) {
        throw position.refuse(Obstacle.BLOCK_HIDES_NAME, local);
      }
    }
    names.retainAll(FortranWriter.INTRINSICS);
    if (!names.isEmpty()) {
      throw position.refuse(Obstacle.SHADOWED_INTRINSIC, names.iterator().next());
    }
  }

  /** Without the author's directive, the nest assigns the variables in place of their copies. */
  private void requireSerialMeaning(Node.Loop root, Extent extent, boolean threadSafe) {
    if (flow.regions().of(loop).isEmpty()) {
      return;
    }
    if (!threadSafe) {
      throw position.refuse(Obstacle.BOUND_TO_DIRECTIVE);
    }
    Set<String> privates = new TreeSet<>(extent.privates());
    root.walk()
        .filter(Node.Loop.class::isInstance)
        .forEach(node -> privates.add(((Node.Loop) node).counter().name()));
    for (String name : privates) {
      if (flow.isLiveAfter(loop, scope.resolve(name))) {
        throw position.refuse(Obstacle.PRIVATE_STILL_READ, name);
      }
    }
  }

  private boolean threadsMayStart() {
    return scope
            .outwards()
            .flatMap(outer -> outer.heading().stream())
            .noneMatch(Specification.Unit::pure)
        // Rounding modes and exception flags belong to one thread.
        && unit.takenNames(scope).stream()
            .noneMatch(name -> name.matches("ieee_(set_\\w+_mode|get_flag)"))
        && flow.regions().around(loop).isEmpty()
        && structure
            .around(loop.start())
            .noneMatch(
                head -> structure.syntax(head) instanceof Action.Do outer && outer.concurrent());
  }

  private Set<Variable> liveAfter(Map<Variable, Designator> written) {
    return written.entrySet().stream()
        .filter(
            entry -> entry.getKey().rank() == 0 && flow.isLiveAfter(loop, entry.getValue().root()))
        .map(Map.Entry::getKey)
        .collect(Collectors.toSet());
  }

  private Placement placement(
      Extent extent, Map<Variable, Designator> designators, Surroundings surroundings) {
    List<Statement> statements =
        IntStream.rangeClosed(loop.start(), loop.end()).mapToObj(structure::statement).toList();
    Listing listing = unit.listing();
    return new Placement(
        listing.span(extent.firstLine(structure), extent.lastLine(structure)),
        Style.of(listing, statements, scope.file()),
        surroundings.takenNames(),
        FortranWriter.INTRINSICS.stream()
            .filter(name -> unit.shadows().hides(name, scope))
            .collect(Collectors.toSet()),
        designators.entrySet().stream()
            .filter(entry -> Overlaps.mayBeStrided(entry.getValue()))
            .map(Map.Entry::getKey)
            .collect(Collectors.toSet()),
        designators.entrySet().stream()
            .filter(entry -> wouldBeCaptured(entry.getValue().root()))
            .map(entry -> entry.getKey().name())
            .toList());
  }

  /**
   * gfortran makes an undeclared variable local to the block in which it first occurs, which
   * matters if a value enters or leaves the nest in it. An earlier loop may get a block of its own
   * too.
   */
  private boolean wouldBeCaptured(Symbol symbol) {
    if (scope.declared(symbol.name()).isPresent()
        || !symbol.owner().equals(scope.unit())
        || !(flow.isLiveBefore(loop, symbol) || flow.isLiveAfter(loop, symbol))) {
      return false;
    }
    return IntStream.range(0, loop.start())
        .filter(at ->
            structure.syntax(at) instanceof Action
                && structure.step(at).mentions().contains(symbol.name()))
        .filter(at -> scope.outwards().anyMatch(structure.step(at).scope()::equals))
        .noneMatch(at ->
            IntStream.concat(IntStream.of(at), structure.around(at))
                .allMatch(head ->
                    !(structure.syntax(head) instanceof Action.Do)
                        || structure.end(head) > loop.start()));
  }
}
