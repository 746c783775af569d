package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.ScannedFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A scoping unit or construct, with its symbol table. Only {@link ScopeBuilder} fills it. */
public final class Scope {
  /** What opened a scope. */
  public enum Kind {
    PROGRAM,
    MODULE,
    PROCEDURE,
    INTERFACE_BODY,
    TYPE,
    /** {@code block}, {@code associate}, or a branch of {@code select type}. */
    CONSTRUCT
  }

  private final Kind kind;
  private final Optional<Scope> host;
  private final ScannedFile file;
  private final Modules modules;
  private final Map<String, Symbol> undeclared = new HashMap<>();
  private final List<VaryingStep> varyingSteps = new ArrayList<>();
  private final NavigableMap<Integer, List<VaryingStep>> varyingByLine = new TreeMap<>();
  final Imports imports;
  final Map<String, Symbol> symbols = new HashMap<>();
  final Map<Attribute, Set<String>> marked = new EnumMap<>(Attribute.class);
  final Map<Character, DeclaredType> implicitTypes = new HashMap<>();
  final Set<Specification.Keyword> keywords = EnumSet.noneOf(Specification.Keyword.class);
  final Set<String> unparsedNames = new HashSet<>();
  final Set<String> mentioned = new HashSet<>();
  final List<Step> steps = new ArrayList<>();
  final List<Scope> contained = new ArrayList<>();
  final VaryingStep.Index varying = new VaryingStep.Index();

  final Map<String, DeclarationVariants> variants = new HashMap<>();
  Optional<Specification.Unit> heading = Optional.empty();
  Optional<String> unknownCause = Optional.empty();

  /**
   * For a type, the procedure that each binding names, of those that are passed their object first.
   */
  final Map<String, String> bindings = new HashMap<>();

  private boolean isInserted;

  Scope(Kind kind, Optional<Scope> host, ScannedFile file, Modules modules) {
    this.kind = kind;
    this.host = host;
    this.file = file;
    this.modules = modules;
    this.imports = new Imports(this, modules);
  }

  /** A construct inside this scope that the source does not have, for variables that Afina adds. */
  public Scope inserted() {
    Scope construct = new Scope(Kind.CONSTRUCT, Optional.of(this), file, modules);
    construct.isInserted = true;
    return construct;
  }

  /** Adds a variable to an {@link #inserted} construct. */
  public void insert(String name, TypeSpec type, int rank) {
    Symbol symbol = declare(name);
    symbol.type = Optional.of(new DeclaredType(type, this));
    symbol.rank = rank;
  }

  /** The nearest scope that the source has. */
  public Scope written() {
    return isInserted ? host.orElseThrow() : this;
  }

  /** Whether {@code user} may name this type's {@code component}. */
  public boolean showsTo(Scope user, Symbol component) {
    boolean isPrivate =
        component.has(Attribute.PRIVATE)
            || (keywords.contains(Specification.Keyword.PRIVATE_BY_DEFAULT)
                && !component.has(Attribute.PUBLIC));
    return !isPrivate || user.outwards().anyMatch(outer -> host.equals(Optional.of(outer)));
  }

  public Kind kind() {
    return kind;
  }

  public ScannedFile file() {
    return file;
  }

  public Optional<Specification.Unit> heading() {
    return heading;
  }

  /** A unit's statements, with its constructs but without its contained procedures. */
  public List<Step> steps() {
    return Collections.unmodifiableList(steps);
  }

  /** The unit's statements that vary by build, whether or not this build has them. */
  public List<VaryingStep> varyingSteps() {
    return Collections.unmodifiableList(varyingSteps);
  }

  /** The {@link #varyingSteps} on the lines from {@code first} through {@code last}. */
  public Stream<VaryingStep> varyingSteps(int first, int last) {
    return varyingByLine.subMap(first, true, last, true).values().stream().flatMap(List::stream);
  }

  /** The alternative headings that other builds have for this scope. */
  public Stream<VaryingStep> alternativeHeadings() {
    return varying.affectingAllNames().stream()
        .filter(step ->
            !step.isCompiled()
                && step.syntax() instanceof Specification.Unit alternative
                && heading
                    .filter(own -> own.name().equalsIgnoreCase(alternative.name()))
                    .isPresent());
  }

  void add(VaryingStep step, boolean declaring) {
    varying.add(step, declaring);
    unit().varyingSteps.add(step);
    unit().varyingByLine.computeIfAbsent(step.variation().line(), _ -> new ArrayList<>()).add(step);
  }

  public List<Scope> contained() {
    return Collections.unmodifiableList(contained);
  }

  /** This scope and those around it, from the inside out. */
  public Stream<Scope> outwards() {
    return Stream.iterate(Optional.of(this), Optional::isPresent, at -> at.orElseThrow().host)
        .map(Optional::orElseThrow);
  }

  /** The program unit or procedure that this scope is, or is a construct of. */
  public Scope unit() {
    return kind == Kind.CONSTRUCT ? host.orElseThrow().unit() : this;
  }

  public boolean savesAll() {
    return keywords.contains(Specification.Keyword.SAVE_ALL) || file.dialect().staticLocals();
  }

  /** Whether a statement of this unit names {@code name}. */
  public boolean mentions(String name) {
    return mentioned.contains(name);
  }

  /** Whether a statement here, such as {@code volatile}, gives {@code name} the attribute. */
  public boolean marks(String name, Attribute attribute) {
    return marked.getOrDefault(attribute, Set.of()).contains(name);
  }

  /** The declaration of {@code written}: in this scope, in a used module or in a host. */
  public Optional<Symbol> declared(String written) {
    String name = Names.key(written);
    return own(name)
        .or(() -> imports.find(name, new HashSet<>()))
        .or(() -> host.flatMap(outer -> outer.declared(name)));
  }

  Optional<Symbol> own(String name) {
    return unknownCause
        .or(() ->
            Optional.of("a declaration of it cannot be read")
                .filter(_ -> unparsedNames.contains(name)))
        .map(cause -> Symbol.unknown(name, this, cause))
        .or(() -> Optional.ofNullable(symbols.get(name)));
  }

  /** The symbol for {@code written}. If undeclared, it belongs to its outermost user. */
  public Symbol resolve(String written) {
    String name = Names.key(written);
    return declared(name)
        .orElseGet(() -> {
          Scope owner =
              outwards()
                  .filter(scope -> scope.kind != Kind.MODULE && scope.mentions(name))
                  .reduce(unit(), (_, outer) -> outer);
          return owner.undeclared.computeIfAbsent(name, _ -> new Symbol(name, owner));
        });
  }

  /** Whether {@code name} would still be valid here without its present declaration. */
  public boolean hasFallback(String name) {
    Symbol symbol = resolve(name);
    return (symbol.rank() == 0 && !symbol.is(Symbol.Body.class) && implicitType(name).isPresent())
        || outwards()
            .flatMap(outer -> outer.declared(name).stream())
            .anyMatch(other -> !other.equals(symbol));
  }

  /** The statement function called {@code name} in this scope or one around it. */
  public Optional<Symbol.StatementFunction> statementFunction(String name) {
    return outwards()
        .flatMap(scope -> Stream.ofNullable(scope.symbols.get(name)))
        .findFirst()
        .flatMap(symbol -> symbol.as(Symbol.StatementFunction.class));
  }

  /** What this scope itself declares, other than procedures and types. */
  public Stream<Symbol> variables() {
    return symbols.values().stream().filter(symbol -> !symbol.is(Symbol.Body.class));
  }

  /** The statement functions of this scope itself. */
  public Stream<Symbol.StatementFunction> statementFunctions() {
    return symbols.values().stream()
        .flatMap(symbol -> symbol.as(Symbol.StatementFunction.class).stream());
  }

  /** The names to which statements here give {@code attribute}. */
  public Set<String> marked(Attribute attribute) {
    return Collections.unmodifiableSet(marked.getOrDefault(attribute, Set.of()));
  }

  /** The source of the external procedure called {@code name}, if it can be found. */
  public Optional<Scope> externalProcedure(String name) {
    return modules.procedure(name);
  }

  /** Whether a call of {@code name} is certain to call the intrinsic. */
  public boolean seesIntrinsic(String name) {
    return declared(name).map(Symbol::leavesIntrinsicVisible).orElse(true);
  }

  /** The names that are declared here or around, or that known modules bring in. */
  public Set<String> visibleNames() {
    Set<String> names = new HashSet<>();
    Set<Scope> seen = new HashSet<>();
    outwards().forEach(scope -> scope.imports.addNames(names, seen));
    return names;
  }

  Symbol declare(String written) {
    return symbols.computeIfAbsent(Names.key(written), name -> new Symbol(name, this));
  }

  Optional<DeclaredType> implicitType(String name) {
    char letter = name.isEmpty() ? ' ' : name.charAt(0);
    if (implicitTypes.containsKey(letter)
        || keywords.contains(Specification.Keyword.IMPLICIT_NONE)) {
      return Optional.ofNullable(implicitTypes.get(letter));
    }
    if (host.isPresent() && kind != Kind.INTERFACE_BODY && kind != Kind.MODULE) {
      return host.get().implicitType(name);
    }
    TypeSpec.Family family =
        letter >= 'i' && letter <= 'n' ? TypeSpec.Family.INTEGER : TypeSpec.Family.REAL;
    return Optional.of(new DeclaredType(TypeSpec.plain(family), this));
  }
}
