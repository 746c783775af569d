package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.ir.MissedReason;
import java.util.List;
import java.util.Optional;

/** Writes {@code z%re} and {@code z%im} with intrinsics, since the IR has no parts of a number. */
final class ComplexParts {
  private ComplexParts() {}

  /** The call that gives the value of {@code term}, if that is such a part. */
  static Optional<Term> valueOf(Term term, NestScope nestScope) {
    if (!(term instanceof Term.Component(Term base, String part))
        || !part.matches("(?i)re|im")
        || Designator.of(base, nestScope.scope())
            .filter(whole ->
                whole.last().hasType(TypeSpec.Family.COMPLEX)
                    || whole.last().hasType(TypeSpec.Family.DOUBLE_COMPLEX))
            .isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        call(part.equalsIgnoreCase("re") ? "real" : "aimag", List.of(base), nestScope));
  }

  /** An assignment to one part becomes one to the number, which keeps its other part. */
  static Action.Assignment storedWhole(Action.Assignment assignment, NestScope nestScope) {
    if (!(assignment.target() instanceof Term.Component(Term base, String part))
        || valueOf(assignment.target(), nestScope).isEmpty()) {
      return assignment;
    }
    Designator whole = Designator.of(base, nestScope.scope()).orElseThrow();
    if (whole.parts().size() > 1 || nestScope.locals().holds(whole.root())) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, assignment.target().spelled());
    }
    Term kind = call("kind", List.of(new Term.Name(whole.parts().getFirst().written())), nestScope);
    Term value = call("real", List.of(assignment.value(), kind), nestScope);
    boolean isReal = part.equalsIgnoreCase("re");
    Term other = call(isReal ? "aimag" : "real", List.of(base), nestScope);
    return new Action.Assignment(
        base,
        call(
            "cmplx",
            isReal ? List.of(value, other, kind) : List.of(other, value, kind),
            nestScope));
  }

  private static Term call(String intrinsic, List<Term> arguments, NestScope nestScope) {
    if (nestScope.shadowed().hides(intrinsic, nestScope.scope())) {
      throw nestScope.refuse(MissedReason.SHADOWED_INTRINSIC, intrinsic);
    }
    return new Term.Applied(new Term.Name(intrinsic), arguments);
  }
}
