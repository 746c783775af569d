package dev.afina.frontend.fortran.model;

import dev.afina.frontend.RegionExtender;
import dev.afina.frontend.Site;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Stretch;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.write.FortranWriter;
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
  private final Environment environment;
  private final Position position;

  NestReader(UnitSites unit, List<DoLoop> loops) {
    this.unit = unit;
    this.loops = loops;
    environment = new Environment(unit, loops);
    position = environment.reading().position();
  }

  /** Throws a {@link Refusal} if the loops are no nest. */
  Site.Read read(int lastLine, List<Site> inner, RegionExtender extender) {
    Extent extent = new Extent(loops, unit, position);
    if (!environment.scope().file().dialect().hasBlocks()) {
      throw position.refuse(MissedReason.OLD_STANDARD);
    }
    requireNoCall();
    List<OwnDirectives> directives =
        loops.stream().map(loop -> new OwnDirectives(loop, unit.flow(), position)).toList();
    Stretch steps = extent.forTuning();
    Structure structure = unit.flow().structure();
    BodyReader reader = new BodyReader(structure, environment.reading());
    List<Node.Loop> roots = loops.stream().map(loop -> reader.loop(loop.start())).toList();
    for (int at = steps.first(); at <= steps.last(); at++) {
      environment.reading().respelling().requireRestored(structure.statement(at));
    }
    position.moveTo(structure.statement(loops.getFirst().start()));
    requireUnchanged(environment.reading().functions(), environment.written(roots).values());
    environment.requireVisibleNames();
    requireIntrinsics();
    if (!directives.stream().allMatch(OwnDirectives::isEmpty) && !environment.isThreadSafe()) {
      throw position.refuse(MissedReason.BOUND_TO_DIRECTIVE);
    }
    for (int at = 0; at < roots.size(); at++) {
      directives.get(at).requireSerialMeaning(roots.get(at));
    }
    return new Site.Read(
        environment.nest(roots),
        new FortranWriter(environment.placement(steps, roots, Set.of())),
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
    Set<String> names = environment.neededNames();
    names.retainAll(FortranWriter.INTRINSICS);
    if (!names.isEmpty()) {
      throw position.refuse(MissedReason.SHADOWED_INTRINSIC, names.iterator().next());
    }
  }
}
