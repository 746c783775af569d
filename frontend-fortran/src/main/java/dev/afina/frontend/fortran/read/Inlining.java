package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** Inlines a call of a small pure function, where that helps the dependence analysis. */
record Inlining(PureFunction function, NestScope nestScope, ExpressionReader expressions) {
  /** What {@code call}, whose arguments are {@code written}, stands for. */
  Optional<Expr> meaning(Expr.Call call, List<Term> written) {
    if (!(givesAnIndex(call) || readsWhatTheNestWrites())
        || written.size() != function.dummies().size()) {
      return Optional.empty();
    }
    try {
      return Callee.of(function, nestScope.scope())
          .map(callee ->
              new CalleeBody(callee, function.result(), nestScope, expressions)
                  .result(byDummy(call.arguments(), written)))
          .filter(meaning -> canBeCalled(meaning, call.arguments()));
    } catch (Refusal staysOpaque) {
      return Optional.empty();
    }
  }

  private static boolean givesAnIndex(Expr.Call call) {
    return (call.type().isInteger() || call.type().kind() == Type.Kind.BOOLEAN)
        && call.arguments().stream().allMatch(argument -> argument.type().isInteger());
  }

  private boolean readsWhatTheNestWrites() {
    return function.outerReads().stream().anyMatch(nestScope.variables()::isAssigned);
  }

  private Map<String, Expr> byDummy(List<Expr> values, List<Term> written) {
    Map<String, Expr> byName = new HashMap<>();
    for (int at = 0; at < values.size(); at++) {
      Symbol dummy =
          written.get(at) instanceof Term.Keyword(String name, _)
              ? function.result().owner().resolve(name)
              : function.dummies().get(at);
      byName.put(
          Names.key(dummy.name()),
          new CallReader(nestScope, expressions).as(dummy, values.get(at)));
    }
    return byName;
  }

  /** Whether a call reads what {@code meaning} does, however the nest around it is rewritten. */
  private boolean canBeCalled(Expr meaning, List<Expr> arguments) {
    // Inlined, a choice is printed as merge(), which evaluates both sides.
    boolean choosesSafely =
        meaning.walk().noneMatch(Expr.Conditional.class::isInstance) || Flow.cannotFail(meaning);
    return choosesSafely
        && followsArguments(meaning, arguments, function.outerReads(), nestScope.variables());
  }

  /** Whether rewriting the call's {@code arguments} can make every change to {@code meaning}. */
  static boolean followsArguments(
      Expr meaning, List<Expr> arguments, Set<Symbol> outerReads, Variables variables) {
    Function<Expr.Access, Optional<Symbol>> rootOf =
        access ->
            Optional.ofNullable(variables.designators().get(access.variable()))
                .map(Designator::root);
    Predicate<Expr.Access> changes =
        access ->
            access.variable().home() == Variable.Home.NEST
                || rootOf.apply(access).filter(variables::isAssigned).isPresent();
    return arguments.stream()
            .allMatch(argument ->
                meaning.walk().anyMatch(argument::equals)
                    || Uses.accesses(argument).noneMatch(changes))
        // A private copy of an array could replace it in an argument, but not inside the function.
        && arguments.stream()
            .flatMap(Uses::accesses)
            .noneMatch(access ->
                access.variable().rank() > 0
                    && rootOf.apply(access).filter(outerReads::contains).isPresent());
  }
}
