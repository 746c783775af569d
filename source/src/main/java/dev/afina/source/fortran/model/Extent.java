package dev.afina.source.fortran.model;

import dev.afina.source.fortran.flow.DoLoop;
import dev.afina.source.fortran.flow.Flow;
import dev.afina.source.fortran.flow.Regions;
import dev.afina.source.fortran.flow.Structure;
import dev.afina.source.fortran.scan.Provenance;
import dev.afina.source.fortran.scan.Statement;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The steps that a tuned nest takes the place of: the loop and the directives that go with it.
 *
 * @param privates the names that those directives make private
 */
record Extent(int first, int last, Set<String> privates) {
  /** Refuses a loop that cannot be lifted out of the file as whole lines. */
  static Extent of(DoLoop loop, Flow flow, List<String> lines, Position position) {
    Structure structure = flow.structure();
    List<Regions.Region> own = flow.regions().of(loop);
    if (flow.regions().isCollapsed(loop)
        || own.stream()
            .anyMatch(
                region -> region.kind() != Statement.Kind.OPEN_MP || !region.clauses().isPlain())
        || flow.regions().around(loop).stream()
            .anyMatch(region ->
                region.kind() == Statement.Kind.OPEN_ACC
                    && !region.clauses().words().equals(List.of("data")))) {
      throw position.refuse(Obstacle.BOUND_TO_DIRECTIVE);
    }
    int first = own.stream().mapToInt(Regions.Region::start).min().orElse(loop.start());
    while (first > 0 && structure.statement(first - 1).kind() == Statement.Kind.HINT) {
      first--;
    }
    int last = own.stream().mapToInt(Regions.Region::end).max().orElse(loop.end());
    Extent extent =
        new Extent(
            first,
            last,
            own.stream()
                .flatMap(region -> region.clauses().privates().stream())
                .collect(Collectors.toSet()));
    extent.requireAsWritten(structure, lines, position);
    extent.requireOwnLines(structure, position.moveTo(structure.statement(loop.start())));
    extent.requireOneEntrance(structure, position);
    return extent;
  }

  private void requireAsWritten(Structure structure, List<String> lines, Position position) {
    if (lines.subList(firstLine(structure), lastLine(structure) + 1).stream()
        .anyMatch(line -> line.startsWith("#"))) {
      throw position.refuse(Obstacle.PREPROCESSOR_LINE);
    }
    for (int at = first; at <= last; at++) {
      if (structure.statement(at).provenance() != Provenance.WRITTEN) {
        throw position.moveTo(structure.statement(at)).refuse(Obstacle.MACRO);
      }
    }
  }

  private void requireOwnLines(Structure structure, Position position) {
    if (last + 1 == structure.size()) {
      throw position.refuse(Obstacle.UNBALANCED_CONSTRUCTS);
    }
    if (structure.statement(last + 1).equals(structure.statement(last))) {
      throw position.refuse(Obstacle.SHARED_TERMINAL);
    }
    if (structure.statement(first - 1).lastLine() >= firstLine(structure)
        || structure.statement(last + 1).firstLine() <= lastLine(structure)) {
      throw position.refuse(Obstacle.SHARED_LINE);
    }
  }

  private void requireOneEntrance(Structure structure, Position position) {
    for (int at = 0; at < structure.size(); at++) {
      for (int target : holds(at) ? List.<Integer>of() : structure.jumpTargets(at)) {
        if (holds(target)) {
          throw position.refuse(Obstacle.JUMP_INTO_NEST, structure.statement(target).label());
        }
      }
    }
  }

  private boolean holds(int position) {
    return first <= position && position <= last;
  }

  int firstLine(Structure structure) {
    return structure.statement(first).firstLine();
  }

  int lastLine(Structure structure) {
    return structure.statement(last).lastLine();
  }
}
