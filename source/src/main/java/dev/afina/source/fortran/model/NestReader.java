package dev.afina.source.fortran.model;

import dev.afina.nest.Node;
import dev.afina.source.fortran.flow.DoLoop;
import dev.afina.source.fortran.flow.Stretch;
import dev.afina.source.fortran.flow.Structure;
import dev.afina.source.fortran.parse.Action;
import dev.afina.source.fortran.scope.Designator;
import dev.afina.source.fortran.write.FortranWriter;
import dev.afina.source.read.Site;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Reads one loop, with all that it contains, as a nest. */
final class NestReader {
  private final UnitSites unit;
  private final DoLoop loop;
  private final Environment environment;
  private final Position position;

  NestReader(UnitSites unit, DoLoop loop) {
    this.unit = unit;
    this.loop = loop;
    environment = new Environment(unit, List.of(loop));
    position = environment.position();
  }

  /** Throws a {@link Refusal} if the loop is no nest. */
  Site.Read read(int lastLine, List<Site> inner) {
    Extent extent = new Extent(List.of(loop), unit, position);
    if (!environment.scope().file().dialect().hasBlocks()) {
      throw position.refuse(Obstacle.OLD_STANDARD);
    }
    requireNoCall();
    OwnDirectives directives = new OwnDirectives(loop, unit.flow(), position);
    Stretch steps = extent.forTuning();
    Structure structure = unit.flow().structure();
    Node.Loop root = new BodyReader(structure, environment.reading()).loop(loop.start());
    position.moveTo(structure.statement(loop.start()));

    requireUnchanged(
        environment.reading().functions(), environment.written(List.of(root)).values());
    environment.requireVisibleNames();
    requireIntrinsics();
    if (!directives.isEmpty() && !environment.isThreadSafe()) {
      throw position.refuse(Obstacle.BOUND_TO_DIRECTIVE);
    }
    directives.requireSerialMeaning(root);
    return new Site.Read(
        environment.nest(List.of(root)),
        new FortranWriter(environment.placement(steps, Set.of())),
        lastLine,
        inner);
  }

  /** No edit to another statement would help, so this is the reason to give. */
  private void requireNoCall() {
    Structure structure = unit.flow().structure();
    for (int at = loop.start(); at < loop.end(); at++) {
      if (structure.unguarded(at) instanceof Action.Other other && other.keyword().equals("call")) {
        throw position.moveTo(structure.statement(at)).refuse(Obstacle.PROCEDURE_CALL);
      }
    }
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

  private void requireIntrinsics() {
    Set<String> names = environment.neededNames();
    names.retainAll(FortranWriter.INTRINSICS);
    if (!names.isEmpty()) {
      throw position.refuse(Obstacle.SHADOWED_INTRINSIC, names.iterator().next());
    }
  }
}
