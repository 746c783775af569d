package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.flow.Clauses;
import dev.afina.frontend.fortran.flow.FlowAnalysis;
import dev.afina.frontend.fortran.flow.StepRange;
import dev.afina.frontend.fortran.flow.Structure;
import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.VaryingStep;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the directives, loops and jumps of other builds, and the nests that they affect. */
final class DirectiveVariants {
  private record Variant(VaryingStep step, Predicate<StepRange> concerns) {}

  private final FlowAnalysis flow;
  private final Structure structure;
  private final List<VaryingStep> varying;
  private final List<Variant> variants = new ArrayList<>();

  /** The lines of the end directives of all builds, by their kind and their words. */
  private final Map<List<Object>, TreeSet<Integer>> ends = new HashMap<>();

  DirectiveVariants(FlowAnalysis flow, Scope unit) {
    this.flow = flow;
    this.structure = flow.structure();
    this.varying = unit.varyingSteps();
    unit.steps().forEach(step -> noteEnd(step.statement(), step.statement().firstLine()));
    varying.forEach(step -> noteEnd(step.statement(), step.variation().line()));
    for (int at = 0; at < varying.size(); at++) {
      VaryingStep step = varying.get(at);
      if (!step.isCompiled() && !step.variation().numbersOnly()) {
        concerned(at).ifPresent(nests -> variants.add(new Variant(step, nests)));
      }
    }
  }

  private void noteEnd(Statement statement, int line) {
    if (!statement.isCode() && statement.text().startsWith("end")) {
      ends.computeIfAbsent(construct(statement), _ -> new TreeSet<>()).add(line);
    }
  }

  private static List<Object> construct(Statement directive) {
    return List.of(directive.kind(), Clauses.of(directive.text()).words());
  }

  /** The varying steps outside {@code nest} that affect it. */
  Stream<VaryingStep> of(StepRange nest) {
    int first = structure.statement(nest.first()).firstLine();
    int last = structure.statement(nest.last()).lastLine();
    return variants.stream()
        .filter(variant -> variant.concerns.test(nest))
        .map(Variant::step)
        .filter(step -> step.variation().line() < first || step.variation().line() > last);
  }

  /** Selects the nests that the varying step at {@code index} affects; empty if there are none. */
  private Optional<Predicate<StepRange>> concerned(int index) {
    VaryingStep step = varying.get(index);
    int next = structure.firstFrom(step.variation().line() + 1);
    return switch (step.syntax()) {
      case Action.Directive _ when step.statement().kind() == Statement.Kind.HINT ->
          holdingAny(loopsAfter(index, next));
      case Action.Directive _ -> concerned(index, Clauses.of(step.statement().text()), next);
      case Action.Do _ when step.enclosed() -> Optional.empty();
      case Action.Do loop when loop.concurrent() -> Optional.of(nest -> next <= nest.first());
      case Action.Do loop -> holdingAny(structure.labelled(List.of(loop.terminal())));
      case Action action -> holdingAny(structure.labelled(action.jumps()));
      case Specification _ -> Optional.empty();
    };
  }

  private Optional<Predicate<StepRange>> concerned(int directive, Clauses clauses, int next) {
    if (!clauses.bindsLoop()) {
      return clauses.isEnd() ? Optional.empty() : region(directive, clauses, next);
    }
    if (clauses.isEnd()) {
      return endedBy(directive);
    }
    // A loop that its variation does not close may enclose any later loop.
    if (codeAfter(directive)
        .filter(step -> !step.enclosed() && step.syntax() instanceof Action.Do)
        .isPresent()) {
      return Optional.of(nest -> next <= nest.last());
    }
    List<Integer> heads = loopsAfter(directive, next);
    if (heads.isEmpty()) {
      return Optional.empty();
    }
    int first = heads.getFirst();
    int last = heads.stream().mapToInt(structure::end).max().orElseThrow();
    return Optional.of(nest -> first <= nest.last() && nest.first() <= last);
  }

  private static Optional<Predicate<StepRange>> holdingAny(List<Integer> positions) {
    return positions.isEmpty()
        ? Optional.empty()
        : Optional.of(nest -> positions.stream().anyMatch(nest::holds));
  }

  /** The loops of this build that may be the first statement after {@code directive}. */
  private List<Integer> loopsAfter(int directive, int next) {
    return codeAfter(directive).isPresent() ? List.of() : loopsFrom(next);
  }

  private List<Integer> loopsFrom(int first) {
    List<Integer> heads = new ArrayList<>();
    for (int at = first; at < structure.size(); at = pastAbsent(at)) {
      if (structure.syntax(at) instanceof Action.Do) {
        heads.add(at);
      }
    }
    return heads;
  }

  /** The next position if this step is a directive or may be absent, or else the size. */
  private int pastAbsent(int position) {
    return mayBeNoCode(position) ? position + 1 : structure.size();
  }

  private Optional<Predicate<StepRange>> endedBy(int directive) {
    VaryingStep step = varying.get(directive);
    if (step.index() > 0 && !(varying.get(directive - 1).syntax() instanceof Action.Directive)) {
      return Optional.empty();
    }
    int last = structure.firstFrom(step.variation().line()) - 1;
    int earliest = last;
    while (earliest > 0 && mayBeNoCode(earliest)) {
      earliest--;
    }
    StepRange before = new StepRange(earliest, last);
    return Optional.of(nest -> before.holds(nest.last()));
  }

  private boolean mayBeNoCode(int position) {
    return structure.syntax(position) instanceof Action.Directive || flow.mayBeAbsent(position);
  }

  /** The statements after {@code directive} in its variation. */
  private Stream<VaryingStep> after(int directive) {
    return varying.subList(directive + 1, varying.size()).stream()
        .takeWhile(step -> step.index() > 0);
  }

  private Optional<VaryingStep> codeAfter(int directive) {
    return after(directive)
        .filter(step -> !(step.syntax() instanceof Action.Directive))
        .findFirst();
  }

  /** A test for the nests up to the first matching end of {@code directive}, in any build. */
  private Optional<Predicate<StepRange>> region(int directive, Clauses clauses, int next) {
    VaryingStep step = varying.get(directive);
    List<Object> construct = construct(step.statement());
    boolean endsInVariation =
        after(directive)
            .map(VaryingStep::statement)
            .anyMatch(
                other -> other.text().startsWith("end") && construct(other).equals(construct));
    if (clauses.words().isEmpty() || clauses.words().contains("data") || endsInVariation) {
      return Optional.empty();
    }
    return Optional.ofNullable(ends.get(construct))
        .map(lines -> lines.higher(step.variation().line()))
        .map(structure::firstFrom)
        .map(end -> nest -> next <= nest.first() && nest.last() < end);
  }
}
