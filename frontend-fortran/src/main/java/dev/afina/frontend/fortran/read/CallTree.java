package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scope.Designator;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import dev.afina.frontend.fortran.scope.Symbol;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A procedure and all that it can call, where none of them has a side effect. */
final class CallTree {
  private static final Set<Attribute> OUTLIVE_THE_CALL =
      Set.of(
          Attribute.DUMMY,
          Attribute.SAVE,
          Attribute.POINTER,
          Attribute.CRAY_POINTEE,
          Attribute.VOLATILE);
  private static final int MOST_PROCEDURES = 50;
  private static final Pattern APPLIED = Pattern.compile("(?<![\\w$%])[a-z][\\w$]*+(?=\\()");
  private static final Pattern DOTTED = Pattern.compile("\\.([A-Za-z]+)\\.");
  private static final String INTRINSIC_DOTTED = "(?i)n?eqv|eq|ne|[lg][te]|and|x?or|not|true|false";

  /** gfortran's stateful intrinsics, which it prefers unless the name is declared external. */
  private static final Pattern STATEFUL =
      Pattern.compile("i?rand|ran|second|secnds|[de]time|time8?|mclock8?");

  private final Set<Scope> procedures = new LinkedHashSet<>();
  private final Set<Symbol> variables = new HashSet<>();

  private CallTree() {}

  /** Empty if something in it has a side effect, or is not known. */
  static Optional<CallTree> of(Scope procedure) {
    CallTree tree = new CallTree();
    return Optional.of(tree).filter(_ -> tree.add(procedure));
  }

  /** The source of what a call of {@code symbol} runs, if that is known. */
  static Optional<Scope> callee(Symbol symbol) {
    if (Stream.of(Attribute.GENERIC, Attribute.DUMMY, Attribute.POINTER, Attribute.INTRINSIC)
        .anyMatch(symbol::has)) {
      return Optional.empty();
    }
    if (symbol.is(Symbol.Definition.class)) {
      return symbol
          .as(Symbol.Body.class)
          .map(Symbol.Body::scope)
          .filter(scope -> scope.kind() == Scope.Kind.PROCEDURE);
    }
    return symbol.has(Attribute.EXTERNAL) || !STATEFUL.matcher(symbol.name()).matches()
        ? symbol.owner().externalProcedure(symbol.name())
        : Optional.empty();
  }

  Set<Scope> procedures() {
    return procedures;
  }

  /** All that the procedures read, their own variables included. */
  Set<Symbol> variables() {
    return variables;
  }

  private boolean add(Scope procedure) {
    if (!procedures.add(procedure)) {
      return true;
    }
    boolean declaredPure = procedure.heading().filter(Specification.Unit::pure).isPresent();
    return procedures.size() <= MOST_PROCEDURES
        && (declaredPure || hasNoSideEffect(procedure))
        && procedure.steps().stream().allMatch(step -> add(step, declaredPure));
  }

  private boolean add(Step step, boolean declaredPure) {
    // Any undeclared function that a pure procedure calls must be an intrinsic.
    Set<String> applied = declaredPure ? Set.of() : appliedIn(step);
    for (String name : step.reads()) {
      Symbol symbol = step.scope().resolve(name);
      boolean isKeyword =
          step.syntax() instanceof Specification && step.scope().declared(name).isEmpty();
      boolean isProcedure =
          symbol.is(Symbol.Body.class)
              || symbol.has(Attribute.EXTERNAL)
              || (applied.contains(name) && isExternalWhenApplied(symbol));
      if (!isKeyword
          && !(isProcedure ? callee(symbol).filter(this::add).isPresent() : addVariable(symbol))) {
        return false;
      }
    }
    return DOTTED
        .matcher(step.statement().text())
        .results()
        .allMatch(word -> word.group(1).matches(INTRINSIC_DOTTED));
  }

  /** The names that stand before a parenthesis. */
  private static Set<String> appliedIn(Step step) {
    if (!(step.syntax() instanceof Action action)) {
      return Set.of();
    }
    return action.reads().stream()
        .flatMap(term -> APPLIED.matcher(Names.key(term.spelled())).results())
        .map(MatchResult::group)
        .filter(name -> !(action instanceof Action.Do && name.equals("while")))
        .collect(Collectors.toSet());
  }

  private static boolean isExternalWhenApplied(Symbol symbol) {
    return symbol.rank() == 0
        && !(Intrinsic.isHarmless(symbol.name()) && symbol.leavesIntrinsicVisible());
  }

  /** Fails for a derived type, whose bindings and operators can hide calls, and for a pointer. */
  private boolean addVariable(Symbol symbol) {
    variables.add(symbol);
    return !symbol.is(Symbol.Definition.class)
        && Stream.of(
                Attribute.GENERIC, Attribute.POINTER, Attribute.CRAY_POINTEE, Attribute.VOLATILE)
            .noneMatch(symbol::has)
        && !symbol.hasType(TypeSpec.Family.DERIVED);
  }

  /** Checks a function that is not declared pure, without looking into its callees. */
  private static boolean hasNoSideEffect(Scope function) {
    return !function.savesAll()
        && function.steps().stream().allMatch(step -> isHarmless(step.syntax(), step));
  }

  /** Whether {@code syntax}, which is all or part of {@code step}, has no side effect. */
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
      case Specification.Entry _, Specification.Unparsed _, Specification.Include _ -> false;
      case Specification _ -> true;
    };
  }

  private static boolean isLocal(Term target, Scope scope) {
    return Designator.of(target, scope)
        .map(Designator::root)
        .filter(variable ->
            variable.owner().unit().equals(scope.unit())
                && !variable.is(Symbol.Definition.class)
                && !variable.sharesStorage()
                && OUTLIVE_THE_CALL.stream().noneMatch(variable::has))
        .isPresent();
  }
}
