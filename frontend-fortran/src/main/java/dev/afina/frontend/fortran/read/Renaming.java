package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scope.Constants;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.DeclaredType;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Symbol;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Puts the terms of a callee or of a construct in words that are valid where the nest stands. A
 * dummy argument or an associate name gives way to what it stands for, and a local gets a new name.
 */
final class Renaming {
  /** How many elements an automatic array may have along its one dimension that is not constant. */
  private static final int AUTOMATIC_EXTENT = 256;

  private static final int LARGEST_LOCAL = 1 << 13;

  private static final Set<Attribute> NOT_AUTOMATIC =
      Set.of(
          Attribute.SAVE,
          Attribute.POINTER,
          Attribute.ALLOCATABLE,
          Attribute.TARGET,
          Attribute.DUMMY,
          Attribute.EXTERNAL,
          Attribute.VOLATILE,
          Attribute.CRAY_POINTEE,
          Attribute.NAMELIST,
          Attribute.THREADPRIVATE);

  /** Takes over the calls of the user's functions. */
  interface Functions {
    Functions NONE = _ -> Optional.empty();

    /** The variable that holds the value of {@code call}, which is still in its own words. */
    Optional<Term> valueOf(Term.Applied call);
  }

  private final NestScope nestScope;
  private final Optional<Renaming> outer;
  private final Predicate<Symbol> owns;
  private final Map<Symbol, Term> terms = new HashMap<>();
  private final Map<Symbol, ArrayBinding> arrays = new HashMap<>();
  private final Set<Symbol> absent = new HashSet<>();

  /** What the scalar arguments were at the call, which is when bounds are computed. */
  private final Map<Symbol, Term> onEntry = new HashMap<>();

  private final List<Node> declarations = new ArrayList<>();
  private final List<Expr> fixed = new ArrayList<>();
  private boolean isAtEntry;

  /** For the nest's own statements. */
  Renaming(NestScope nestScope) {
    this(nestScope, Optional.empty(), _ -> false);
  }

  private Renaming(NestScope nestScope, Optional<Renaming> outer, Predicate<Symbol> owns) {
    this.nestScope = nestScope;
    this.outer = outer;
    this.owns = owns;
  }

  /** For a callee or a construct inside, whose variables are those that it {@code owns}. */
  Renaming inner(Predicate<Symbol> owns) {
    return new Renaming(nestScope, Optional.of(this), owns);
  }

  boolean isOutermost() {
    return outer.isEmpty();
  }

  void bind(Symbol symbol, Term term) {
    terms.put(symbol, term);
  }

  void bind(Symbol symbol, ArrayBinding array) {
    arrays.put(symbol, array);
  }

  void leaveOut(Symbol optional) {
    absent.add(optional);
  }

  /** Gives {@code symbol} a new variable of its type. */
  Term copy(Symbol symbol) {
    Term local = nestScope.locals().add(symbol.name(), typeOf(symbol), 0);
    terms.put(symbol, local);
    return local;
  }

  void noteOnEntry(Symbol dummy, Term value) {
    onEntry.put(dummy, ArrayBinding.operand(value));
  }

  /** Notes a renamed term that is written out at each use, and so must keep its value. */
  Term fix(Term term) {
    List<Term> parts =
        term instanceof Term.Range(String text)
            ? ArrayBinding.partsOf(text).stream().flatMap(Optional::stream).toList()
            : List.of(term);
    parts.forEach(part -> fixed.add(new ExpressionReader(nestScope).read(part)));
    return term;
  }

  /** The {@code body} that was read with this renaming, after the declarations that it needs. */
  List<Node> closed(List<Node> body) {
    requireUnchanged(fixed, body, nestScope);
    return Build.joined(declarations, body);
  }

  static void requireUnchanged(List<Expr> values, List<Node> body, NestScope nestScope) {
    Set<Variable> changed = Uses.modified(body);
    for (Variable read : values.stream().flatMap(Uses::reads).distinct().toList()) {
      if (changed.stream()
          .anyMatch(each -> each.equals(read) || nestScope.variables().mayOverlap(each, read))) {
        throw nestScope.refuse(MissedReason.ARGUMENT_CHANGES, read.name());
      }
    }
  }

  /** A bound in the declaration of {@code array}. */
  Term bound(Term written, Symbol array) {
    isAtEntry = true;
    try {
      return fix(apply(written, array.owner(), Functions.NONE));
    } finally {
      isAtEntry = false;
    }
  }

  /** {@code term}, whose names are those of {@code from}. */
  Term apply(Term term, Scope from, Functions functions) {
    UnaryOperator<Term> inner = part -> apply(part, from, functions);
    return switch (term) {
      case Term.Name name -> named(name, from);
      case Term.Constant(String digits, String kind) when !kind.matches("\\d*") ->
          new Term.Constant(digits, kind(new Term.Name(kind), from).spelled());
      case Term.Constant _ -> term;
      case Term.Applied applied ->
          functions.valueOf(applied).orElseGet(() -> applied(applied, from, functions));
      case Term.Component(Term base, String name) -> component(inner.apply(base), name);
      case Term.Keyword(String name, Term value) -> new Term.Keyword(name, inner.apply(value));
      case Term.Range(String text) ->
          isOutermost()
              ? term
              : ArrayBinding.range(
                  ArrayBinding.partsOf(text).stream().map(part -> part.map(inner)).toList());
      case Term.Prefix(String operator, Term operand) ->
          new Term.Prefix(operator, inner.apply(operand));
      // A compiler may leave the second operand alone.
      case Term.Infix(String operator, Term left, Term right) ->
          new Term.Infix(
              operator,
              inner.apply(left),
              apply(right, from, operator.matches("\\.(and|or)\\.") ? Functions.NONE : functions));
      case Term.Group(Term content) -> new Term.Group(inner.apply(content));
      case Term.Pair(Term real, Term imaginary) ->
          new Term.Pair(inner.apply(real), inner.apply(imaginary));
      case Term.Opaque _ -> {
        if (!isOutermost() && !TermParser.isCharacters(term)) {
          throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, term.spelled());
        }
        yield term;
      }
    };
  }

  /** The renaming that has, or would make, something in place of {@code symbol}. */
  private Optional<Renaming> ownerOf(Symbol symbol) {
    boolean isOwn =
        terms.containsKey(symbol)
            || arrays.containsKey(symbol)
            || (owns.test(symbol) && !symbol.has(Attribute.PARAMETER) && !symbol.sharesStorage());
    return isOwn ? Optional.of(this) : outer.flatMap(around -> around.ownerOf(symbol));
  }

  private Term named(Term.Name name, Scope from) {
    if (isOutermost()) {
      return name;
    }
    Symbol symbol = from.resolve(name.text());
    boolean isOtherFile = !from.file().equals(nestScope.scope().file());
    if (from.file().macros().integers().containsKey(name.text())) {
      return isOtherFile ? notShared(name.text()) : name;
    }
    Optional<Renaming> owner = ownerOf(symbol);
    if (owner.isPresent()) {
      return owner.get().own(symbol);
    }
    if (SharedNames.meansTheSame(name.text(), from, nestScope.scope())
        && !(isOtherFile && nestScope.scope().file().macros().names().contains(name.text()))) {
      return name;
    }
    return symbol.has(Attribute.PARAMETER) && symbol.rank() == 0
        ? valueOf(symbol)
        : notShared(name.text());
  }

  private Term notShared(String name) {
    throw nestScope.refuse(MissedReason.NAME_NOT_SHARED, name);
  }

  private Term own(Symbol symbol) {
    Optional<ArrayBinding> array = arrayOf(symbol);
    if (array.isPresent()) {
      return array.get().whole();
    }
    Term known = isAtEntry ? onEntry.getOrDefault(symbol, terms.get(symbol)) : terms.get(symbol);
    return known != null ? known : copy(requireAutomatic(symbol));
  }

  private Optional<ArrayBinding> arrayOf(Symbol symbol) {
    if (symbol.rank() > 0 && !terms.containsKey(symbol) && !arrays.containsKey(symbol)) {
      arrays.put(symbol, localArray(requireAutomatic(symbol)));
    }
    return Optional.ofNullable(arrays.get(symbol));
  }

  private Symbol requireAutomatic(Symbol local) {
    if (nestScope.requireKnown(local).is(Symbol.Definition.class)
        || local.owner().savesAll()
        || NOT_AUTOMATIC.stream().anyMatch(local::has)) {
      notShared(local.name());
    }
    return local;
  }

  /** Its subscripts count from 0, as those of all arrays that Afina declares. */
  private ArrayBinding localArray(Symbol array) {
    Term.Name local = nestScope.locals().add(array.name(), typeOf(array), array.rank());
    Term zero = ArrayBinding.number(0);
    List<ArrayBinding.Dimension> dimensions = new ArrayList<>();
    List<Integer> extents = new ArrayList<>();
    for (String written : array.dimensions()) {
      List<Term> bounds =
          ArrayBinding.partsOf(written).stream()
              .map(part -> bound(part.orElseGet(() -> notShared(array.name())), array))
              .toList();
      Term lower = bounds.size() == 1 ? ArrayBinding.ONE : bounds.getFirst();
      ArrayBinding.Dimension dimension =
          new ArrayBinding.Dimension(
              lower, zero, () -> ArrayBinding.shifted(bounds.getLast(), lower, zero));
      long extent =
          Constants.valueOf(dimension.extent(), nestScope.scope()).orElse((long) AUTOMATIC_EXTENT);
      new ShapeTests(nestScope, array, local)
          .require(dimension.extent(), "<=", ArrayBinding.number(extent));
      dimensions.add(dimension);
      extents.add(Math.clamp(extent, 1, LARGEST_LOCAL + 1));
    }
    if (extents.stream().mapToDouble(extent -> extent).reduce(1, (one, other) -> one * other)
        > LARGEST_LOCAL) {
      throw nestScope.refuse(MissedReason.TOO_LARGE_IN_FORTRAN);
    }
    Expr.Access first =
        new ExpressionReader(nestScope)
            .access(new Term.Applied(local, Collections.nCopies(array.rank(), zero)));
    declarations.add(
        new Node.Declare(
            first.variable(), extents, Optional.empty(), nestScope.position().origin()));
    return new ArrayBinding(dimensions, subscripts -> new Term.Applied(local, subscripts));
  }

  private TypeSpec typeOf(Symbol symbol) {
    DeclaredType type =
        symbol
            .type()
            .orElseThrow(() ->
                nestScope.refuse(
                    MissedReason.DOUBTFUL_DECLARATION,
                    symbol.name(),
                    "no declaration of it was found"));
    TypeSpec spec = type.spec();
    if (spec.kind().isEmpty()) {
      return spec;
    }
    Term kind = kind(spec.kind().get(), type.scope());
    return new TypeSpec(
        spec.family(),
        Optional.of(kind),
        "",
        TypeSpec.plain(spec.family()).spelled() + "(" + kind.spelled() + ")");
  }

  /** The same words if they are valid at the nest, and else the number. */
  private Term kind(Term kind, Scope from) {
    Set<String> names = new HashSet<>(kind.names());
    names.removeIf(
        name -> from.declared(name).isEmpty() && nestScope.scope().declared(name).isEmpty());
    boolean isShared =
        names.stream()
            .allMatch(name ->
                ownerOf(from.resolve(name)).isEmpty()
                    && SharedNames.meansTheSame(name, from, nestScope.scope()));
    boolean hasMacro =
        !Collections.disjoint(
            Names.in(String.join(",", from.file().macros().names())), kind.names());
    if (isShared && (!hasMacro || from.file().equals(nestScope.scope().file()))) {
      return kind;
    }
    return Constants.valueOf(kind, from)
        .filter(_ ->
            !hasMacro
                && !kind.spelled().contains("(")
                && DeclarationVariants.of(kind.spelled(), from).steps().isEmpty()
                && !from.resolve(kind.spelled()).owner().file().variesByBuild())
        .map(ArrayBinding::number)
        .orElseGet(() -> notShared(kind.spelled()));
  }

  /** A named constant that the nest cannot name, as a constant expression of its type. */
  private Term valueOf(Symbol constant) {
    TypeSpec type = typeOf(constant);
    if (constant.value().isEmpty()
        || constant.owner().file().variesByBuild()
        || constant.value().get().names().contains(constant.name())) {
      return notShared(constant.name());
    }
    Term value = apply(constant.value().get(), constant.owner(), Functions.NONE);
    if (type.family() == TypeSpec.Family.INTEGER
        && type.kind().isEmpty()
        && Constants.valueOf(constant.value().get(), constant.owner()).isPresent()) {
      return ArrayBinding.operand(value);
    }
    String conversion =
        switch (type.family()) {
          case REAL -> "real";
          case DOUBLE_PRECISION -> "dble";
          default -> "";
        };
    return conversion.isEmpty() || nestScope.shadowed().hides(conversion, nestScope.scope())
        ? notShared(constant.name())
        : new Term.Applied(
            new Term.Name(conversion),
            Stream.concat(Stream.of(value), type.kind().stream()).toList());
  }

  private Term applied(Term.Applied term, Scope from, Functions functions) {
    if (!(term.base() instanceof Term.Name(String name))) {
      return new Term.Applied(
          apply(term.base(), from, functions), all(term.arguments(), from, functions));
    }
    Symbol symbol = from.resolve(name);
    if (symbol.rank() == 0 && from.seesIntrinsic(name)) {
      if (!isOutermost()
          && (!nestScope.scope().seesIntrinsic(name)
              || (!from.unit().equals(nestScope.scope().unit())
                  && nestScope.shadowed().hides(symbol.name(), nestScope.scope())))) {
        return notShared(name);
      }
      return inquiry(symbol.name(), term.arguments(), from)
          .orElseGet(() ->
              new Term.Applied(
                  term.base(),
                  all(
                      term.arguments(),
                      from,
                      symbol.name().equals("merge") ? Functions.NONE : functions)));
    }
    List<Term> arguments = all(term.arguments(), from, functions);
    return ownerOf(symbol)
        .flatMap(owner -> owner.arrayOf(symbol))
        .filter(array -> array.dimensions().size() == arguments.size())
        .map(array -> array.at(arguments))
        .orElseGet(() -> new Term.Applied(apply(term.base(), from, functions), arguments));
  }

  private List<Term> all(List<Term> arguments, Scope from, Functions functions) {
    return arguments.stream().map(argument -> apply(argument, from, functions)).toList();
  }

  /** What an inquiry about a dummy argument comes to. The nest's array may have other bounds. */
  private Optional<Term> inquiry(String function, List<Term> arguments, Scope from) {
    if (arguments.isEmpty() || !(arguments.getFirst() instanceof Term.Name(String name))) {
      return Optional.empty();
    }
    Symbol subject = from.resolve(name);
    Optional<Renaming> owner = ownerOf(subject);
    if (function.equals("present")) {
      return owner.map(
          known -> new Term.Constant(known.absent.contains(subject) ? ".false." : ".true.", ""));
    }
    Optional<ArrayBinding> array =
        owner.filter(_ -> function.equals("size")).flatMap(known -> known.arrayOf(subject));
    if (array.isEmpty()
        || arguments.size() > 2
        || Stream.of("max", "int")
            .anyMatch(used -> nestScope.shadowed().hides(used, nestScope.scope()))) {
      return Optional.empty();
    }
    Optional<Long> dimension =
        arguments.size() == 1
            ? Optional.of(1L).filter(_ -> subject.rank() == 1)
            : Constants.valueOf(arguments.getLast(), from)
                .filter(number ->
                    number >= 1
                        && number <= subject.rank()
                        && arguments.getLast() instanceof Term.Constant);
    return dimension.map(number -> array.get().size(number.intValue() - 1));
  }

  private Term component(Term base, String name) {
    Term whole = new Term.Component(base, name);
    Optional<Symbol> component = Designator.of(whole, nestScope.scope()).map(Designator::last);
    return isOutermost()
            || component
                .filter(symbol -> !symbol.owner().showsTo(nestScope.scope(), symbol))
                .isEmpty()
        ? whole
        : notShared(name);
  }
}
