package dev.afina.frontend.fortran.read;

import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.Site;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.write.FortranNestWriter;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads a loop, or several in a row, with all that they contain, as a nest. */
final class NestReader {
  private final UnitSites unit;
  private final List<DoLoop> loops;
  private final NestContext context;
  private final Position position;

  NestReader(UnitSites unit, List<DoLoop> loops) {
    this.unit = unit;
    this.loops = loops;
    context = new NestContext(unit, loops);
    position = context.nestScope().position();
  }

  /** Throws a {@link Refusal} if the loops are no nest. */
  Site.Read read(int lastLine, List<Site> inner, RegionExtender extender) {
    NestRange extent = new NestRange(loops, unit, position);
    if (!context.scope().file().dialect().hasBlocks()) {
      throw position.refuse(MissedReason.OLD_STANDARD);
    }
    requireNoCall();
    IgnoredDirectives ignored = unit.ignoredDirectives();
    List<BoundDirectives> directives =
        loops.stream()
            .map(loop -> new BoundDirectives(loop, unit.flow(), position, ignored::isAt))
            .toList();
    StepRange steps = extent.forTuning();
    Structure structure = unit.flow().structure();
    BodyReader reader = new BodyReader(structure, context.nestScope(), ignored::isAt);
    List<Node.Loop> roots = loops.stream().map(loop -> reader.loop(loop.start())).toList();
    for (int at = steps.first(); at <= steps.last(); at++) {
      if (!ignored.isAt(at)) {
        context.nestScope().macroRestorer().requireRestored(structure.statement(at));
      }
    }
    position.moveTo(structure.statement(loops.getFirst().start()));
    requireUnchanged(context.nestScope().functions(), context.written(roots).values());
    context.requireVisibleNames();
    requireIntrinsics();
    if (!directives.stream().allMatch(BoundDirectives::isEmpty) && !context.isThreadSafe()) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    for (int at = 0; at < roots.size(); at++) {
      directives.get(at).requireSerialMeaning(roots.get(at));
    }
    return new Site.Read(
        context.nest(roots),
        new FortranNestWriter(
            new DirectiveGuards(unit, loops.getFirst(), steps, context)
                .addedTo(context.placement(steps, roots, Set.of(), ignored::isAt))),
        lastLine,
        inner,
        extender);
  }

  /** Reports a call before any other obstacle, since removing the others would not help. */
  private void requireNoCall() {
    Structure structure = unit.flow().structure();
    for (int at = loops.getFirst().start(); at < loops.getLast().end(); at++) {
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
