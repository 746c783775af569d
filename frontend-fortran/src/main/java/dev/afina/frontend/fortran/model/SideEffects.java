package dev.afina.frontend.fortran.model;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.Set;

/**
 * Checks a function that is not declared {@code pure} for side effects, apart from those of its
 * callees.
 */
final class SideEffects {
  private static final Set<Attribute> OUTLIVE_THE_CALL =
      Set.of(
          Attribute.DUMMY,
          Attribute.SAVE,
          Attribute.POINTER,
          Attribute.CRAY_POINTEE,
          Attribute.VOLATILE);

  private SideEffects() {}

  static boolean noneIn(Scope function) {
    return !function.savesAll()
        && function.steps().stream().allMatch(step -> isHarmless(step.syntax(), step));
  }

  static boolean isHarmless(Syntax syntax, Step step) {
    return switch (syntax) {
      case Action.Assignment assignment -> isLocal(assignment.target(), step.scope());
      case Action.Do loop ->
          loop.counter().isEmpty() || isLocal(new Term.Name(loop.counter()), step.scope());
      case Action.Guarded guarded -> isHarmless(guarded.action(), step);
      case Action.Other other -> Set.of("return", "arithmetic if").contains(other.keyword());
      case Action.Directive _ ->
          step.statement().kind() == Statement.Kind.HINT
              || step.statement().text().matches("(declare|routine).*");
      case Action _ -> true;
      case Specification.Entry _, Specification.Garbled _, Specification.Include _ -> false;
      case Specification _ -> true;
    };
  }

  private static boolean isLocal(Term target, Scope scope) {
    return Designator.of(target, scope)
        .map(Designator::root)
        .filter(variable ->
            variable.owner().unit().equals(scope.unit())
                && variable.as(Symbol.Definition.class).isEmpty()
                && variable.commonBlock().isEmpty()
                && variable.equivalents().isEmpty()
                && OUTLIVE_THE_CALL.stream().noneMatch(variable::has))
        .isPresent();
  }
}
