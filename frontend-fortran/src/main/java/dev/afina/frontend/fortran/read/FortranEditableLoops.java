package dev.afina.frontend.fortran.read;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.EditableLoops;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Procedure;
import dev.afina.frontend.Site;
import dev.afina.frontend.StatementRun;
import dev.afina.frontend.fortran.flow.DoLoop;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scan.SourceLines;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.ir.MissedReason;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Finds the loops of one Fortran file, and reads them for refactoring. */
public final class FortranEditableLoops implements EditableLoops {
  private record Located(UnitSites unit, DoLoop loop) {}

  private final List<Scope> units;
  private final SourceLines sourceLines;
  private final Set<String> identifiers;
  private final Map<Scope, UnitSites> visited = new HashMap<>();

  /** {@code identifiers} holds all the names in the file, in lower case. */
  public FortranEditableLoops(List<Scope> units, SourceLines sourceLines, Set<String> identifiers) {
    this.units = units;
    this.sourceLines = sourceLines;
    this.identifiers = identifiers;
  }

  /** The outermost loops that stand in the file itself. */
  public List<Site> sites(LineFilter filter) {
    return units.stream()
        .filter(unit -> hasLoopsIn(filter, unit.steps()))
        .flatMap(unit -> visit(unit).outermost(filter).stream())
        .toList();
  }

  /** The blocks that hold a loop, an array statement or a call, outer ones first. */
  public List<StatementRun> runs() {
    return units.stream()
        .filter(unit -> unit.kind() != Scope.Kind.MODULE)
        .flatMap(unit -> FortranStatementRun.allOf(visit(unit)).stream())
        .toList();
  }

  public List<Procedure> procedures() {
    return units.stream()
        .filter(unit -> unit.kind() != Scope.Kind.MODULE)
        .map(this::procedureOf)
        .toList();
  }

  private Procedure procedureOf(Scope unit) {
    List<Step> steps = unit.steps();
    List<Step> leading =
        steps.stream()
            .takeWhile(step ->
                step.syntax() instanceof Specification || step.syntax() instanceof Action.Directive)
            .toList();
    int next = leading.size();
    while (next > 1 && leading.get(next - 1).syntax() instanceof Action.Directive) {
      next--;
    }
    int line = steps.get(Math.min(next, steps.size() - 1)).statement().firstLine();
    return new Procedure(
        unit.heading()
            .map(heading -> Names.key(heading.name()))
            .filter(name -> !name.isEmpty())
            .orElse("main"),
        sourceLines.lineNumber(steps.getFirst().statement().firstLine()),
        sourceLines.lineNumber(steps.getLast().statement().lastLine()),
        sourceLines.span(line, line).start(),
        () -> visit(unit).outermost(LineFilter.WHOLE_FILE));
  }

  private boolean hasLoopsIn(LineFilter filter, List<Step> steps) {
    return steps.stream().anyMatch(step -> step.syntax() instanceof Action.Do)
        && sourceLines.meets(filter, steps.getFirst().statement(), steps.getLast().statement());
  }

  private UnitSites visit(Scope unit) {
    return visited.computeIfAbsent(unit, _ -> new UnitSites(unit, sourceLines, identifiers));
  }

  @Override
  public EditableLoop loop(Site site) {
    Located found = locate(site);
    return new EditableLoopReader(found.unit, List.of(found.loop)).read();
  }

  @Override
  public EditableLoop withNext(Site site) {
    Located found = locate(site);
    DoLoop next =
        found
            .unit
            .after(found.loop)
            .orElseThrow(() -> MissedReason.NO_NEXT_LOOP_IN_FORTRAN.at(site.origin()));
    return new EditableLoopReader(found.unit, List.of(found.loop, next)).read();
  }

  private Located locate(Site site) {
    Predicate<Step> opens =
        step ->
            step.syntax() instanceof Action.Do
                && sourceLines.origin(step.statement()).equals(site.origin());
    UnitSites unit =
        visit(
            units.stream()
                .filter(scope -> scope.steps().stream().anyMatch(opens))
                .findFirst()
                .orElseThrow());
    Structure structure = unit.flow().structure();
    int start =
        IntStream.range(0, structure.size())
            .filter(at -> opens.test(structure.step(at)))
            .findFirst()
            .orElseThrow();
    return new Located(unit, DoLoop.at(start, structure));
  }
}
