package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Brackets;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A named entity. Two names stand for the same entity if they resolve to the same object. */
public final class Symbol {
  /** What a symbol is, if it is not a variable with storage of its own. */
  public sealed interface Definition {}

  /** A procedure or a derived type. */
  public record Body(Scope scope) implements Definition {}

  /** A statement function. */
  public record StatementFunction(List<String> dummies, Term value) implements Definition {
    /** The names that it reads besides its arguments. */
    public Stream<String> outerNames() {
      return value.names().stream().filter(name -> !dummies.contains(name));
    }
  }

  /** A name that {@code associate} or {@code select type} gives to all or part of a variable. */
  public record Alias(Designator selector) implements Definition {}

  /** A name that {@code associate} gives to the value of an expression. */
  public record Value(Term selector, Scope scope) implements Definition {}

  /** A name whose declaration is missing or cannot be understood, with the cause. */
  public record Unknown(String cause) implements Definition {}

  private final String name;
  private final Scope owner;
  final Set<Attribute> attributes = EnumSet.noneOf(Attribute.class);
  Optional<DeclaredType> type = Optional.empty();
  Optional<Term> value = Optional.empty();
  Optional<Definition> definition = Optional.empty();
  Optional<String> commonBlock = Optional.empty();
  Set<Symbol> equivalents = Set.of();
  List<String> dimensions = List.of();
  final List<String> specifics = new ArrayList<>();
  int rank;

  Symbol(String name, Scope owner) {
    this.name = name;
    this.owner = owner;
  }

  static Symbol unknown(String name, Scope owner, String cause) {
    Symbol symbol = new Symbol(name, owner);
    symbol.definition = Optional.of(new Unknown(cause));
    return symbol;
  }

  /** In lower case, as its own scope calls it. */
  public String name() {
    return name;
  }

  public Scope owner() {
    return owner;
  }

  public int rank() {
    return rank;
  }

  /** The bounds of each dimension, as written. */
  public List<String> dimensions() {
    return dimensions;
  }

  /** What it is initialized with. */
  public Optional<Term> value() {
    return value;
  }

  /** The procedures of a generic name. */
  public List<Symbol> specifics() {
    return specifics.stream().map(owner::resolve).toList();
  }

  /** The lower bound of {@code dimension}, from 0, if it is a constant in {@code user} too. */
  public Optional<Term> lowerBound(int dimension, Scope user) {
    return bounds(dimension)
        .map(both -> both.size() == 1 || both.getFirst().isEmpty() ? "1" : both.getFirst())
        .flatMap(bound -> constant(bound, user));
  }

  /** As {@link #lowerBound}. */
  public Optional<Term> upperBound(int dimension, Scope user) {
    return bounds(dimension).flatMap(both -> constant(both.getLast(), user));
  }

  /** The bounds as written; empty if the declaration does not fix them, or may vary by build. */
  private Optional<List<String>> bounds(int dimension) {
    boolean declared =
        !dimensions.isEmpty()
            && !has(Attribute.POINTER)
            && !has(Attribute.ALLOCATABLE)
            && !owner.file().variesByBuild();
    return declared
        ? Optional.of(Brackets.split(dimensions.get(dimension), ":"))
        : Optional.empty();
  }

  private Optional<Term> constant(String text, Scope user) {
    return Optional.of(TermParser.parse(text))
        .filter(bound -> Constants.valueOf(bound, owner).isPresent())
        .filter(bound ->
            bound.names().stream()
                .allMatch(used -> user.declared(used).equals(owner.declared(used))));
  }

  public boolean has(Attribute attribute) {
    return attributes.contains(attribute) || owner.marks(name, attribute);
  }

  /** Its declared type, else its implicit one, if it has either. */
  public Optional<DeclaredType> type() {
    return type.or(() -> owner.implicitType(name));
  }

  /** Its definition, if it has one of this kind. */
  public <T extends Definition> Optional<T> as(Class<T> kind) {
    return definition.filter(kind::isInstance).map(kind::cast);
  }

  public boolean is(Class<? extends Definition> kind) {
    return as(kind).isPresent();
  }

  public boolean hasType(TypeSpec.Family family) {
    return type().filter(declared -> declared.spec().family() == family).isPresent();
  }

  /** Whether {@code common} or {@code equivalence} may give its storage other names. */
  public boolean sharesStorage() {
    return commonBlock.isPresent() || !equivalents.isEmpty();
  }

  /** The name of its common block, which is empty for blank common. */
  public Optional<String> commonBlock() {
    return commonBlock;
  }

  /** Its {@code equivalence} class, itself included; empty if it is in none. */
  public Set<Symbol> equivalents() {
    return equivalents;
  }

  /** Whether this name still calls the intrinsic. A type declaration alone does not hide it. */
  public boolean leavesIntrinsicVisible() {
    return definition.isEmpty()
        && rank == 0
        && commonBlock.isEmpty()
        && Set.of(Attribute.INTRINSIC, Attribute.PUBLIC, Attribute.PRIVATE).containsAll(attributes);
  }
}
