package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A variable or a part of one, such as {@code g%u(i, j)}, with each name resolved. */
public record Designator(List<Part> parts) {
  private static final int LONGEST_ANCESTRY = 32;

  /**
   * One name of a designator.
   *
   * @param subscripts none for a scalar or a whole array
   */
  public record Part(Symbol symbol, String written, List<Term> subscripts) {}

  /** Empty if {@code term} is no variable, or names a component that is not known. */
  public static Optional<Designator> of(Term term, Scope scope) {
    return switch (term) {
      case Term.Name(String name) ->
          Optional.of(new Designator(List.of(new Part(scope.resolve(name), name, List.of()))));
      case Term.Applied(Term base, List<Term> subscripts) ->
          of(base, scope).flatMap(whole -> whole.subscripted(subscripts));
      case Term.Component(Term base, String name) ->
          of(base, scope).flatMap(whole -> whole.component(name));
      default -> Optional.empty();
    };
  }

  private Optional<Designator> subscripted(List<Term> subscripts) {
    Part whole = parts.getLast();
    if (subscripts.isEmpty()
        || subscripts.size() != last().rank()
        || !whole.subscripts().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        joined(parts.subList(0, parts.size() - 1), new Part(last(), whole.written(), subscripts)));
  }

  private Optional<Designator> component(String name) {
    Optional<Scope> definition =
        last().type().flatMap(type -> definition(type.spec().derived(), type.scope()));
    for (int step = 0; step < LONGEST_ANCESTRY && definition.isPresent(); step++) {
      Scope type = definition.get();
      Optional<Symbol> component = type.own(Names.key(name));
      if (component.isPresent()) {
        return Optional.of(joined(parts, new Part(component.get(), name, List.of())));
      }
      definition = type.heading().flatMap(heading -> definition(heading.related(), type));
    }
    return Optional.empty();
  }

  /**
   * The procedure that {@code binding} names in this object's type, if it can have no other type.
   */
  public Optional<Symbol> boundProcedure(String binding) {
    return last()
        .type()
        .filter(type ->
            !last().is(Symbol.Definition.class)
                && !Names.key(type.spec().spelled()).startsWith("class("))
        .flatMap(type -> definition(type.spec().derived(), type.scope()))
        .filter(type -> !type.file().variesByBuild())
        .flatMap(type ->
            Optional.ofNullable(type.bindings.get(Names.key(binding)))
                .map(name -> type.outwards().skip(1).findFirst().orElseThrow().resolve(name)));
  }

  private static Optional<Scope> definition(String type, Scope scope) {
    return scope
        .outwards()
        .filter(outer -> outer.kind() != Scope.Kind.TYPE)
        .findFirst()
        .flatMap(outer -> outer.declared(type))
        .flatMap(symbol -> symbol.as(Symbol.Body.class))
        .map(Symbol.Body::scope)
        .filter(body -> body.kind() == Scope.Kind.TYPE);
  }

  private static Designator joined(List<Part> leading, Part last) {
    return new Designator(Stream.concat(leading.stream(), Stream.of(last)).toList());
  }

  public Symbol root() {
    return parts.getFirst().symbol();
  }

  public Symbol last() {
    return parts.getLast().symbol();
  }

  public List<Symbol> symbols() {
    return parts.stream().map(Part::symbol).toList();
  }

  /** The symbols that lead to the storage, with an associate name replaced by its selector. */
  public List<Symbol> path() {
    List<Symbol> start =
        root().as(Symbol.Alias.class).map(alias -> alias.selector().path()).orElse(List.of(root()));
    return Stream.concat(start.stream(), symbols().stream().skip(1)).toList();
  }

  /** The rank of what it names: 0 for an element, more for a section or a whole array. */
  public int rank() {
    return parts.stream()
        .mapToInt(part ->
            part.subscripts().isEmpty()
                ? part.symbol().rank()
                : (int) part.subscripts().stream().filter(Term.Range.class::isInstance).count())
        .sum();
  }
}
