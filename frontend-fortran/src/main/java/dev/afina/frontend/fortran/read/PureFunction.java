package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A function whose source is available and has no side effect, whether or not it is declared pure.
 *
 * @param procedures itself and all that it can call
 * @param outerReads what it and the procedures that it calls read besides their arguments
 * @param suitsThreads false if it has local arrays, which a compiler may make static
 */
record PureFunction(
    Symbol result,
    List<Symbol> dummies,
    List<Scope> procedures,
    Set<Symbol> outerReads,
    boolean suitsThreads) {
  private static final Set<Attribute> NOT_VALUES =
      Set.of(Attribute.POINTER, Attribute.ALLOCATABLE, Attribute.OPTIONAL, Attribute.EXTERNAL);

  /** Empty unless {@code symbol} is such a function, and all that it can call is known too. */
  static Optional<PureFunction> of(Symbol symbol) {
    return CallTree.callee(symbol)
        .flatMap(body ->
            body.heading()
                .filter(heading -> heading.kind() == Specification.UnitKind.FUNCTION)
                .flatMap(heading -> CallTree.of(body).map(tree -> of(body, heading, tree))));
  }

  private static PureFunction of(Scope body, Specification.Unit heading, CallTree tree) {
    Predicate<Symbol> local =
        inner -> tree.procedures().contains(inner.owner().unit()) && !inner.sharesStorage();
    List<Symbol> variables =
        tree.variables().stream().filter(inner -> !inner.has(Attribute.PARAMETER)).toList();
    return new PureFunction(
        body.resolve(heading.related()),
        heading.dummies().stream().map(body::resolve).toList(),
        List.copyOf(tree.procedures()),
        variables.stream().filter(local.negate()).collect(Collectors.toSet()),
        variables.stream()
            .noneMatch(inner ->
                (local.test(inner) && inner.rank() > 0) || Variables.isThreadPrivate(inner)));
  }

  /** For an inlined call, whose meaning already shows which array elements it reads. */
  PureFunction withoutArrayReads() {
    return new PureFunction(
        result,
        dummies,
        procedures,
        outerReads.stream().filter(read -> read.rank() == 0).collect(Collectors.toSet()),
        suitsThreads);
  }

  /** Whether a store to {@code target} may change its value for the same arguments. */
  boolean reads(Designator target) {
    return outerReads.stream().anyMatch(read -> Overlaps.mayShare(List.of(read), target.path()));
  }

  /** Whether its arguments and its result are plain scalars. */
  boolean takesValues() {
    return Stream.concat(Stream.of(result), dummies.stream())
        .allMatch(value -> value.rank() == 0 && NOT_VALUES.stream().noneMatch(value::has));
  }
}
