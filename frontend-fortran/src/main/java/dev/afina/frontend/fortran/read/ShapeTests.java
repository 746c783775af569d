package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Adds the premises under which {@code array} has the elements of {@code actual}. */
record ShapeTests(NestScope nestScope, Symbol array, Term actual) {
  /** Refuses if the comparison fails in this build, or cannot be made before the nest. */
  void require(Term left, String comparison, Term right) {
    Optional<Long> one = Constants.valueOf(left, nestScope.scope());
    Optional<Long> other = Constants.valueOf(right, nestScope.scope());
    if (one.isPresent()
        && other.isPresent()
        && (comparison.equals("==") ? !one.equals(other) : one.get() > other.get())) {
      throw refusal();
    }
    Term test = new Term.Infix(comparison, left, right);
    if (left.equals(right) || (test.names().isEmpty() && one.isPresent() && other.isPresent())) {
      return;
    }
    Expr read = new ExpressionReader(nestScope).read(test);
    Expr known = Rewrite.accesses(read, this::isInquiry, _ -> IntegerExprs.number(1));
    if (!Flow.cannotFail(known)
        || Uses.reads(known).anyMatch(variable -> variable.home() == Variable.Home.NEST)) {
      throw refusal();
    }
    if (!known.equals(read)) {
      requireExistence();
    }
    nestScope.copies().requireShape(read);
  }

  private List<Designator.Part> parts() {
    return Designator.of(actual, nestScope.scope()).orElseThrow().parts();
  }

  private boolean isInquiry(Variable variable) {
    String name = parts().stream().map(Designator.Part::written).collect(Collectors.joining("%"));
    return variable.home() == Variable.Home.REACHED
        && variable
            .spelling()
            .getFirst()
            .matches("(?i)(size|[lu]bound)\\(" + Pattern.quote(name) + ",.*");
  }

  private void requireExistence() {
    String name = "";
    for (Designator.Part part : parts()) {
      name += (name.isEmpty() ? "" : "%") + part.written();
      for (Map.Entry<Attribute, String> test :
          List.of(
              Map.entry(Attribute.OPTIONAL, "present"),
              Map.entry(Attribute.ALLOCATABLE, "allocated"),
              Map.entry(Attribute.POINTER, "associated"))) {
        if (part.symbol().has(test.getKey())) {
          nestScope
              .copies()
              .requireExistence(
                  new ExpressionReader(nestScope)
                      .read(TermParser.parse(test.getValue() + "(" + name + ")")));
        }
      }
    }
  }

  Refusal refusal() {
    return nestScope.refuse(MissedReason.ARGUMENT_SHAPE, actual.spelled(), array.name());
  }
}
