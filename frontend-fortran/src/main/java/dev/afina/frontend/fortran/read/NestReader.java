package dev.afina.frontend.fortran.read;

import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.SampledLines;
import dev.afina.frontend.Site;
import dev.afina.frontend.UntakenBranches;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import dev.afina.frontend.fortran.write.Placement;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Regions;
import dev.afina.transform.Uses;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads loops in a row, or any statements, with all that they contain, as a nest. */
final class NestReader {
  private final UnitSites unit;
  private final List<DoLoop> members;
  private final boolean isRegion;

  /** Present if the nest is read as one thread's share of it. */
  private final Optional<WorksharingLoop> shared;

  private final UntakenBranches branches;
  private final NestContext context;
  private final Position position;

  private NestReader(
      UnitSites unit,
      List<DoLoop> members,
      boolean isRegion,
      Optional<WorksharingLoop> shared,
      UntakenBranches branches,
      Set<List<Symbol>> alsoAssigned) {
    this.unit = unit;
    this.members = members;
    this.isRegion = isRegion;
    this.shared = shared;
    this.branches = branches;
    context = new NestContext(unit, members, alsoAssigned);
    position = context.nestScope().position();
  }

  /**
   * The {@code members} of a region need not be loops, and its calls are inlined. A plain {@code
   * parallel do} is read as its serial loop if it can be, since that leaves more to choose.
   *
   * @param ofRegion present for a region
   * @throws Refusal if they are no nest
   */
  static Site.Read read(
      UnitSites unit,
      List<DoLoop> members,
      Optional<SampledLines> ofRegion,
      List<Site> inner,
      RegionExtender extender) {
    Optional<WorksharingLoop> shared = WorksharingLoop.of(unit, members);
    UntakenBranches branches = ofRegion.map(UntakenBranches::new).orElseGet(UntakenBranches::none);
    Function<Optional<WorksharingLoop>, Site.Read> reading =
        way ->
            branches.retrying(() ->
                new NestReader(unit, members, ofRegion.isPresent(), way, branches, Set.of())
                    .read(inner, extender));
    Optional<WorksharingLoop> first = shared.filter(WorksharingLoop::hasPrivateArrays);
    try {
      return reading.apply(first);
    } catch (Refusal refusal) {
      if (shared.isEmpty()) {
        throw refusal;
      }
      return reading.apply(first.isPresent() ? Optional.empty() : shared);
    }
  }

  private Site.Read read(List<Site> inner, RegionExtender extender) {
    NestRange extent = new NestRange(members, unit, position);
    if (!context.scope().file().dialect().hasBlocks()) {
      throw position.refuse(MissedReason.OLD_STANDARD);
    }
    if (!isRegion) {
      requireNoCall();
    }
    IgnoredDirectives ignored = unit.ignoredDirectives();
    List<BoundDirectives> directives =
        members.stream()
            .filter(_ -> shared.isEmpty())
            .map(loop -> new BoundDirectives(loop, unit.flow(), position, ignored::isAt))
            .toList();
    StepRange steps = extent.forTuning();
    Structure structure = unit.flow().structure();
    NestScope nestScope = context.nestScope();
    BodyReader reader =
        new LoweringReader(
            structure,
            nestScope,
            ignored::isAt,
            new Renaming(nestScope),
            new CallInliner(nestScope, isRegion, branches));
    List<List<Node>> parts =
        members.stream().map(member -> reader.nodes(member.start(), member.end() + 1)).toList();
    position.moveTo(structure.statement(members.getFirst().start()));
    List<Node.Loop> roots = rootsOf(parts.stream().flatMap(List::stream).toList());
    Set<List<Symbol>> unforeseen = context.unforeseen(roots);
    if (!unforeseen.isEmpty()) {
      return new NestReader(unit, members, isRegion, shared, branches, unforeseen)
          .read(inner, extender);
    }
    for (int at = steps.first(); at <= steps.last(); at++) {
      if (!ignored.isAt(at)) {
        nestScope.macroRestorer().requireRestored(structure.statement(at));
      }
    }
    position.moveTo(structure.statement(members.getFirst().start()));
    requireUnchanged(nestScope.functions(), context.written(roots).values());
    Set<Variable> modified = Uses.modified(List.copyOf(roots));
    branches
        .premises(
            read ->
                modified.stream()
                    .anyMatch(
                        each -> each.equals(read) || nestScope.variables().mayOverlap(each, read)),
            position.origin())
        .forEach(nestScope.copies()::requireExistence);
    Renaming.requireUnchanged(nestScope.copies().premises(), List.copyOf(roots), nestScope);
    context.requireVisibleNames();
    requireIntrinsics();
    if (!directives.stream().allMatch(BoundDirectives::isEmpty) && !context.isThreadSafe()) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    for (int at = 0; at < directives.size(); at++) {
      if (!directives.get(at).isEmpty()) {
        directives.get(at).requireSerialMeaning((Node.Loop) parts.get(at).getFirst());
      }
    }
    new CalleeSharing(unit.flow().regions(), steps).check(nestScope);
    Placement placement =
        extent.alone(
            new DirectiveGuards(unit, members.getFirst(), steps, context)
                .addedTo(context.placement(steps, roots, Set.of(), ignored::isAt)),
            steps);
    Nest nest = context.nest(roots, true);
    return shared
        .map(loop -> loop.read(nest, placement, context, inner))
        .orElseGet(() ->
            new Site.Read(
                nest,
                new FortranNestWriter(placement),
                unit.lastLine(members.getLast()),
                inner,
                extender))
        .restingOn(calleeFiles());
  }

  /** A function that stays a call counts too, since the nest rests on its having no effects. */
  private Set<Path> calleeFiles() {
    NestScope nestScope = context.nestScope();
    return Stream.concat(
            nestScope.copies().bodies().stream(),
            nestScope.functions().values().stream()
                .flatMap(function -> function.procedures().stream()))
        .map(body -> body.file().path())
        .filter(file -> !file.equals(context.scope().file().path()))
        .collect(Collectors.toSet());
  }

  private List<Node.Loop> rootsOf(List<Node> nodes) {
    if (nodes.isEmpty() || nodes.stream().anyMatch(Flow::mayContinue)) {
      throw position.refuse(MissedReason.EARLY_EXIT_IN_FORTRAN, "cycle");
    }
    boolean isOneLoop =
        members.size() == 1
            && unit.flow().structure().syntax(members.getFirst().start()) instanceof Action.Do;
    return isRegion && !isOneLoop
        ? List.of(
            Regions.once(
                nodes,
                context.nestScope().variables().temporary(-1, "once", Type.INT),
                position.origin()))
        : nodes.stream().map(Node.Loop.class::cast).toList();
  }

  /** Reports a call before any other obstacle, since removing the others would not help. */
  private void requireNoCall() {
    Structure structure = unit.flow().structure();
    for (int at = members.getFirst().start(); at < members.getLast().end(); at++) {
      if (structure.unguarded(at) instanceof Action.Other other && other.keyword().equals("call")) {
        throw position.moveTo(structure.statement(at)).refuse(MissedReason.PROCEDURE_CALL);
      }
    }
  }

  private void requireUnchanged(
      Map<String, PureFunction> functions, Collection<Designator> written) {
    functions.forEach((name, function) -> {
      for (Designator target : written) {
        if (function.reads(target)) {
          throw position.refuse(MissedReason.FUNCTION_READS, name, target.root().name());
        }
      }
    });
  }

  private void requireIntrinsics() {
    Set<String> names = context.neededNames();
    names.retainAll(FortranNestWriter.INTRINSICS);
    if (!names.isEmpty()) {
      throw position.refuse(MissedReason.SHADOWED_INTRINSIC, names.iterator().next());
    }
  }
}
