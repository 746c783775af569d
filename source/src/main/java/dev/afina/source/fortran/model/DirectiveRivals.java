package dev.afina.source.fortran.model;

import dev.afina.source.fortran.flow.Clauses;
import dev.afina.source.fortran.flow.Flow;
import dev.afina.source.fortran.flow.Stretch;
import dev.afina.source.fortran.flow.Structure;
import dev.afina.source.fortran.parse.Action;
import dev.afina.source.fortran.parse.Specification;
import dev.afina.source.fortran.scan.Statement;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.VaryingStep;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds what other builds have around a nest that binds its loops, or decides who may run them. */
final class DirectiveRivals {
  private final Flow flow;
  private final Structure structure;
  private final Stretch nest;
  private final List<VaryingStep> varying;
  private final int firstLine;
  private final int lastLine;

  DirectiveRivals(Flow flow, Stretch nest, Scope unit) {
    this.flow = flow;
    this.structure = flow.structure();
    this.nest = nest;
    this.varying = unit.varyingSteps();
    firstLine = structure.statement(nest.first()).firstLine();
    lastLine = structure.statement(nest.last()).lastLine();
  }

  Stream<VaryingStep> all() {
    return IntStream.range(0, varying.size())
        .filter(at -> isAround(varying.get(at)) && concernsNest(at))
        .mapToObj(varying::get);
  }

  private boolean isAround(VaryingStep step) {
    int line = step.variation().line();
    return !step.isCompiled()
        && !step.variation().numbersOnly()
        && (line < firstLine || line > lastLine);
  }

  private boolean concernsNest(int index) {
    VaryingStep step = varying.get(index);
    boolean before = step.variation().line() < firstLine;
    return switch (step.syntax()) {
      case Action.Directive _ when step.statement().kind() == Statement.Kind.HINT ->
          before && nextLoops(index).anyMatch(nest::holds);
      case Action.Directive _ -> {
        Clauses clauses = Clauses.of(step.statement().text());
        if (clauses.isEnd()) {
          yield !before && clauses.bindsLoop() && followsNest(index);
        }
        yield before
            && (clauses.bindsLoop() ? bindsLoopAround(index) : opensRegion(index, clauses));
      }
      case Action.Do loop ->
          before && !step.enclosed() && (loop.concurrent() || holdsLabel(List.of(loop.terminal())));
      case Action action -> holdsLabel(action.jumps());
      case Specification _ -> false;
    };
  }

  private boolean holdsLabel(List<Integer> labels) {
    return structure.labelled(labels).stream().anyMatch(nest::holds);
  }

  private boolean bindsLoopAround(int directive) {
    Optional<VaryingStep> ownLoop = codeAfter(directive).findFirst();
    return ownLoop.isPresent()
        ? !ownLoop.get().enclosed()
        : nextLoops(directive)
            .anyMatch(head -> head <= nest.last() && structure.end(head) >= nest.first());
  }

  /** The loops of this build that may be the first statement after {@code directive}. */
  private IntStream nextLoops(int directive) {
    if (codeAfter(directive).findAny().isPresent()) {
      return IntStream.empty();
    }
    int first = structure.firstFrom(lineOf(directive) + 1);
    int last = first;
    while (last + 1 < structure.size() && mayBeNoCode(last)) {
      last++;
    }
    return IntStream.rangeClosed(first, Math.min(last, structure.size() - 1))
        .filter(at -> structure.syntax(at) instanceof Action.Do);
  }

  private boolean followsNest(int directive) {
    int index = varying.get(directive).index();
    return (index == 0 || varying.get(directive - 1).syntax() instanceof Action.Directive)
        && IntStream.range(nest.last() + 1, structure.firstFrom(lineOf(directive)))
            .allMatch(this::mayBeNoCode);
  }

  private boolean mayBeNoCode(int position) {

    return structure.syntax(position) instanceof Action.Directive || flow.mayBeAbsent(position);
  }

  /** The statements after {@code directive} in its variation. */
  private Stream<VaryingStep> after(int directive) {
    return varying.subList(directive + 1, varying.size()).stream()
        .takeWhile(step -> step.index() > 0);
  }

  private Stream<VaryingStep> codeAfter(int directive) {
    return after(directive).filter(step -> !(step.syntax() instanceof Action.Directive));
  }

  /** Whether the first end that fits {@code directive}, in any build, comes after the nest. */
  private boolean opensRegion(int directive, Clauses clauses) {
    Predicate<Statement> ends =
        statement ->
            statement.kind() == varying.get(directive).statement().kind()
                && statement.text().startsWith("end")
                && Clauses.of(statement.text()).words().equals(clauses.words());
    if (clauses.words().isEmpty()
        || clauses.words().contains("data")
        || after(directive).map(VaryingStep::statement).anyMatch(ends)) {
      return false;
    }
    IntStream hidden =
        varying.subList(directive + 1, varying.size()).stream()
            .filter(step -> ends.test(step.statement()))
            .mapToInt(step -> step.variation().line());
    IntStream compiled =
        IntStream.range(structure.firstFrom(lineOf(directive)), structure.size())
            .mapToObj(structure::statement)
            .filter(ends)
            .limit(1)
            .mapToInt(Statement::firstLine);
    return IntStream.concat(hidden, compiled).min().orElse(0) > lastLine;
  }

  private int lineOf(int index) {
    return varying.get(index).variation().line();
  }
}
