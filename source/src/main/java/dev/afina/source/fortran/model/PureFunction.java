package dev.afina.source.fortran.model;

import dev.afina.source.fortran.parse.Attribute;
import dev.afina.source.fortran.parse.Specification;
import dev.afina.source.fortran.parse.TypeSpec;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.Step;
import dev.afina.source.fortran.scope.Symbol;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A pure function whose source is at hand.
 *
 * @param takesValues whether its arguments and its result are plain scalars
 * @param outerReads what it and the procedures that it calls read besides their arguments
 * @param suitsThreads false if it has local arrays, which a compiler may make static
 */
record PureFunction(
    Symbol result, boolean takesValues, Set<Symbol> outerReads, boolean suitsThreads) {
  private static final Set<Attribute> NOT_VALUES =
      Set.of(Attribute.POINTER, Attribute.ALLOCATABLE, Attribute.OPTIONAL, Attribute.EXTERNAL);

  private static final Pattern DOTTED = Pattern.compile("\\.([A-Za-z]+)\\.");
  private static final String INTRINSIC_DOTTED = "(?i)n?eqv|eq|ne|[lg][te]|and|x?or|not|true|false";

  /** Empty unless {@code symbol} is such a function, and all that it can call is known too. */
  static Optional<PureFunction> of(Symbol symbol) {
    Optional<Scope> body = bodyOf(symbol);
    Optional<Specification.Unit> heading =
        body.flatMap(Scope::heading)
            .filter(unit -> unit.pure() && unit.kind() == Specification.UnitKind.FUNCTION);
    if (heading.isEmpty()) {
      return Optional.empty();
    }
    Set<Symbol> used = reachable(body.orElseThrow());
    if (!used.stream().allMatch(PureFunction::isTransparent)
        || Stream.concat(body.stream(), used.stream().flatMap(inner -> bodyOf(inner).stream()))
            .anyMatch(PureFunction::usesDefinedOperator)) {
      return Optional.empty();
    }
    Scope scope = body.orElseThrow();
    Symbol result = scope.resolve(heading.get().related());
    Set<Scope> called =
        Stream.concat(body.stream(), used.stream().flatMap(inner -> bodyOf(inner).stream()))
            .collect(Collectors.toSet());
    Predicate<Symbol> local =
        inner ->
            called.contains(inner.owner().unit())
                && inner.commonBlock().isEmpty()
                && inner.equivalents().isEmpty();
    List<Symbol> variables =
        used.stream()
            .filter(inner -> !inner.has(Attribute.PARAMETER) && bodyOf(inner).isEmpty())
            .toList();
    return Optional.of(
        new PureFunction(
            result,
            Stream.concat(Stream.of(result), heading.get().dummies().stream().map(scope::resolve))
                .allMatch(value -> value.rank() == 0 && NOT_VALUES.stream().noneMatch(value::has)),
            variables.stream().filter(local.negate()).collect(Collectors.toSet()),
            variables.stream()
                .noneMatch(inner ->
                    (local.test(inner) && inner.rank() > 0) || Variables.isThreadPrivate(inner))));
  }

  private static Optional<Scope> bodyOf(Symbol symbol) {
    return symbol
        .as(Symbol.Body.class)
        .map(Symbol.Body::scope)
        .filter(scope -> scope.kind() == Scope.Kind.PROCEDURE && !symbol.has(Attribute.GENERIC));
  }

  private static Set<Symbol> reachable(Scope function) {
    Set<Symbol> used = new HashSet<>();
    Deque<Scope> pending = new ArrayDeque<>(List.of(function));
    while (!pending.isEmpty()) {
      for (Step step : pending.pop().steps()) {
        for (String name : step.reads()) {
          Symbol symbol = step.scope().resolve(name);
          boolean isKeyword =
              step.syntax() instanceof Specification && step.scope().declared(name).isEmpty();
          if (!isKeyword && used.add(symbol)) {
            bodyOf(symbol).ifPresent(pending::add);
          }
        }
      }
    }
    return used;
  }

  private static boolean usesDefinedOperator(Scope procedure) {
    return procedure.steps().stream()
        .anyMatch(step ->
            DOTTED
                .matcher(step.statement().text())
                .results()
                .anyMatch(word -> !word.group(1).matches(INTRINSIC_DOTTED)));
  }

  /** A derived type can hide calls, in its bindings and operators, and reads through pointers. */
  private static boolean isTransparent(Symbol symbol) {
    return bodyOf(symbol).isPresent()
        || (symbol.as(Symbol.Definition.class).isEmpty()
            && Stream.of(
                    Attribute.EXTERNAL,
                    Attribute.GENERIC,
                    Attribute.POINTER,
                    Attribute.CRAY_POINTEE)
                .noneMatch(symbol::has)
            && symbol
                .type()
                .filter(type -> type.spec().family() == TypeSpec.Family.DERIVED)
                .isEmpty());
  }
}
