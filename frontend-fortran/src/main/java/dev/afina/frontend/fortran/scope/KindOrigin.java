package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Term;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What decides a kind. Two types with the same origin have the same kind in every build.
 *
 * @param expression the kind in terms that need no declaration, if preprocessing cannot change it
 * @param steps otherwise the varying statements that decide it
 * @param identity distinguishes kinds that the same statements decide
 */
public record KindOrigin(String expression, Set<VaryingStep> steps, List<Object> identity) {
  public static final KindOrigin DEFAULT_INTEGER = fixed("kind(0)");
  public static final KindOrigin DEFAULT_REAL = fixed("kind(1.0)");
  public static final KindOrigin DOUBLE_PRECISION = fixed("kind(1d0)");
  private static final int DEEPEST = 32;

  /** A kind that {@code expression} gives in every build. */
  public static KindOrigin fixed(String expression) {
    return new KindOrigin(expression, Set.of(), List.of());
  }

  public static KindOrigin of(DeclaredType type) {
    return of(type, 0);
  }

  /** The origin of the kind of the variable or function result that {@code variants} describes. */
  public static KindOrigin of(DeclarationVariants variants) {
    return of(variants, 0);
  }

  private static KindOrigin of(DeclarationVariants variants, int depth) {
    Optional<KindOrigin> declared = variants.symbol().type().map(type -> of(type, depth + 1));
    if (!variants.mayChangeType()) {
      return declared.orElse(DEFAULT_INTEGER);
    }
    Set<VaryingStep> steps = new LinkedHashSet<>(variants.steps());
    declared.ifPresent(origin -> steps.addAll(origin.steps));
    // Names share one type only if nothing but the same declarations decide it.
    boolean shared =
        variants.steps().stream()
            .allMatch(step -> step.syntax() instanceof Specification.Declaration);
    return new KindOrigin("", steps, shared ? List.of() : List.of(variants.symbol()));
  }

  private static KindOrigin of(DeclaredType type, int depth) {
    return type.spec()
        .kind()
        .map(kind -> of(kind, type.scope(), depth + 1))
        .orElse(
            switch (type.spec().family()) {
              case REAL, COMPLEX -> DEFAULT_REAL;
              case DOUBLE_PRECISION, DOUBLE_COMPLEX -> DOUBLE_PRECISION;
              default -> DEFAULT_INTEGER;
            });
  }

  private static KindOrigin of(Term kind, Scope scope, int depth) {
    if (depth > DEEPEST) {
      return fixed(kind.spelled());
    }
    return switch (kind) {
      case Term.Group(Term inner) -> of(inner, scope, depth + 1);
      case Term.Name(String name) when scope.file().macros().integers().containsKey(name) ->
          new KindOrigin("", Set.of(), List.of(name));
      case Term.Name(String name) -> ofConstant(DeclarationVariants.of(name, scope), depth);
      case Term.Applied(Term.Name(String function), List<Term> arguments)
          when function.equalsIgnoreCase("kind") && arguments.size() == 1 ->
          ofValue(arguments.getFirst(), scope, depth).orElseGet(() -> computed(kind, scope, depth));
      default -> computed(kind, scope, depth);
    };
  }

  private static KindOrigin ofConstant(DeclarationVariants variants, int depth) {
    Symbol constant = variants.symbol();
    KindOrigin here =
        constant.value.map(value -> of(value, constant.owner(), depth + 1)).orElse(DEFAULT_INTEGER);
    if (!variants.mayChangeValue()) {
      return here;
    }
    Set<VaryingStep> steps = new LinkedHashSet<>(variants.steps());
    steps.addAll(here.steps);
    return new KindOrigin("", steps, List.of(constant));
  }

  private static Optional<KindOrigin> ofValue(Term value, Scope scope, int depth) {
    return switch (value) {
      case Term.Constant constant -> Optional.of(of(Constants.typeOf(constant, scope), depth + 1));
      case Term.Pair(Term real, _) -> ofValue(real, scope, depth + 1);
      default ->
          Designator.of(value, scope)
              .map(variable -> of(DeclarationVariants.of(variable.last()), depth + 1));
    };
  }

  /** A kind such as {@code selected_real_kind(digits)} is fixed unless a name in it varies. */
  private static KindOrigin computed(Term kind, Scope scope, int depth) {
    Set<VaryingStep> steps = new LinkedHashSet<>();
    for (String name : kind.names()) {
      if (scope.declared(name).filter(symbol -> symbol.has(Attribute.PARAMETER)).isPresent()) {
        steps.addAll(ofConstant(DeclarationVariants.of(name, scope), depth + 1).steps);
      }
    }
    boolean followsOptions = kind.names().contains("kind") || kind.names().contains("precision");
    return steps.isEmpty() && !followsOptions
        ? fixed(Constants.valueOf(kind, scope).map(Object::toString).orElse(kind.spelled()))
        : new KindOrigin("", steps, List.of(kind, scope));
  }
}
