package dev.afina.frontend.fortran.read;

import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.Site;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.transform.Flow;
import dev.afina.transform.Regions;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads loops in a row, or any statements, with all that they contain, as a nest. */
final class NestReader {
  private final UnitSites unit;
  private final List<DoLoop> members;
  private final boolean isRegion;
  private final NestContext context;
  private final Position position;

  /** The {@code members} of a region need not be loops, and its calls are inlined. */
  NestReader(UnitSites unit, List<DoLoop> members, boolean isRegion) {
    this(unit, members, isRegion, Set.of());
  }

  private NestReader(
      UnitSites unit, List<DoLoop> members, boolean isRegion, Set<List<Symbol>> alsoAssigned) {
    this.unit = unit;
    this.members = members;
    this.isRegion = isRegion;
    context = new NestContext(unit, members, alsoAssigned);
    position = context.nestScope().position();
  }

  /** Throws a {@link Refusal} if the members are no nest. */
  Site.Read read(int lastLine, List<Site> inner, RegionExtender extender) {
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
            new CallInliner(nestScope, isRegion));
    List<List<Node>> parts =
        members.stream().map(member -> reader.nodes(member.start(), member.end() + 1)).toList();
    position.moveTo(structure.statement(members.getFirst().start()));
    List<Node.Loop> roots = rootsOf(parts.stream().flatMap(List::stream).toList());
    Set<List<Symbol>> unforeseen = context.unforeseen(roots);
    if (!unforeseen.isEmpty()) {
      return new NestReader(unit, members, isRegion, unforeseen).read(lastLine, inner, extender);
    }
    for (int at = steps.first(); at <= steps.last(); at++) {
      if (!ignored.isAt(at)) {
        nestScope.macroRestorer().requireRestored(structure.statement(at));
      }
    }
    position.moveTo(structure.statement(members.getFirst().start()));
    requireUnchanged(nestScope.functions(), context.written(roots).values());
    Renaming.requireUnchanged(nestScope.copies().premises(), List.copyOf(roots), nestScope);
    context.requireVisibleNames();
    requireIntrinsics();
    if (!directives.stream().allMatch(BoundDirectives::isEmpty) && !context.isThreadSafe()) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    for (int at = 0; at < parts.size(); at++) {
      if (!directives.get(at).isEmpty()) {
        directives.get(at).requireSerialMeaning((Node.Loop) parts.get(at).getFirst());
      }
    }
    return new Site.Read(
        context.nest(roots),
        new FortranNestWriter(
            new DirectiveGuards(unit, members.getFirst(), steps, context)
                .addedTo(context.placement(steps, roots, Set.of(), ignored::isAt))),
        lastLine,
        inner,
        extender);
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
