package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Term;
import dev.afina.frontend.fortran.parse.TermParser;
import dev.afina.frontend.fortran.parse.TypeSpec;
import dev.afina.frontend.fortran.parse.TypeSpec.Family;
import dev.afina.frontend.fortran.scan.Dialect.Kinds;
import java.util.List;
import java.util.Optional;

/** Evaluates integer constant expressions, such as kinds. An instance serves one evaluation. */
public final class Constants {
  private static final int MOST_STEPS = 1000;

  private int steps;

  private Constants() {}

  /** The value of {@code term}, if it is an integer constant of the usual forms. */
  public static Optional<Long> valueOf(Term term, Scope scope) {
    try {
      return new Constants().value(term, scope);
    } catch (ArithmeticException overflow) {
      return Optional.empty();
    }
  }

  /** The kind number of {@code type}, which for the types that nests hold is a size in bytes. */
  public static Optional<Long> kindOf(DeclaredType type) {
    try {
      return new Constants().kind(type);
    } catch (ArithmeticException overflow) {
      return Optional.empty();
    }
  }

  /** The type of a number or a truth value. */
  public static DeclaredType typeOf(Term.Constant constant, Scope scope) {
    String digits = Names.key(constant.digits());
    Family family =
        digits.matches("\\.[a-z]+\\.")
            ? Family.LOGICAL
            : digits.matches("\\d+")
                ? Family.INTEGER
                : digits.contains("d") ? Family.DOUBLE_PRECISION : Family.REAL;
    String kind = digits.contains("q") ? "16" : constant.kind();
    TypeSpec plain = TypeSpec.plain(family);
    return new DeclaredType(
        kind.isEmpty()
            ? plain
            : new TypeSpec(
                family,
                Optional.of(TermParser.parse(kind)),
                "",
                plain.spelled() + "(" + kind + ")"),
        scope);
  }

  private Optional<Long> kind(DeclaredType type) {
    Kinds kinds = type.scope().file().dialect().kinds();
    Family family = type.spec().family();
    int standard =
        switch (family) {
          case INTEGER, LOGICAL -> kinds.integer();
          case REAL, COMPLEX -> kinds.real();
          case DOUBLE_PRECISION, DOUBLE_COMPLEX -> kinds.doublePrecision();
          case CHARACTER, DERIVED -> 0;
        };
    return type.spec()
        .kind()
        .map(kind -> value(kind, type.scope()))
        .orElse(Optional.of((long) standard))
        .filter(kind -> kind >= 1 && kind <= 16)
        .map(kind ->
            (long) kinds.promoted(family == Family.INTEGER ? "integer" : "real", kind.intValue()));
  }

  private Optional<Long> value(Term term, Scope scope) {
    if (++steps > MOST_STEPS) {
      return Optional.empty();
    }
    return switch (term) {
      case Term.Constant(String digits, _) when digits.matches("\\d{1,18}") ->
          Optional.of(Long.valueOf(digits));
      case Term.Name(String name) -> named(name, scope);
      case Term.Group(Term inner) -> value(inner, scope);
      case Term.Prefix(String sign, Term operand) ->
          value(operand, scope).map(size -> sign.equals("-") ? -size : size);
      case Term.Infix(String operator, Term left, Term right) ->
          value(left, scope)
              .flatMap(
                  first -> value(right, scope).flatMap(second -> apply(operator, first, second)));
      case Term.Applied(Term.Name(String function), List<Term> arguments)
          when !arguments.isEmpty() && scope.seesIntrinsic(function) ->
          intrinsic(Names.key(function), arguments, scope);
      default -> Optional.empty();
    };
  }

  private Optional<Long> named(String name, Scope scope) {
    return Optional.ofNullable(scope.file().macros().integers().get(name))
        .or(() ->
            scope
                .declared(name)
                .filter(symbol -> symbol.has(Attribute.PARAMETER) && symbol.rank() == 0)
                .filter(symbol -> symbol.hasType(Family.INTEGER))
                .flatMap(symbol -> symbol.value.flatMap(value -> value(value, symbol.owner()))));
  }

  private static Optional<Long> apply(String operator, long left, long right) {
    return switch (operator) {
      case "+" -> Optional.of(Math.addExact(left, right));
      case "-" -> Optional.of(Math.subtractExact(left, right));
      case "*" -> Optional.of(Math.multiplyExact(left, right));
      case "/" -> Optional.of(left / right);
      case "**" -> Optional.of(Math.powExact(left, Math.toIntExact(right)));
      default -> Optional.empty();
    };
  }

  private Optional<Long> intrinsic(String function, List<Term> arguments, Scope scope) {
    Term first = arguments.getFirst();
    return switch (function) {
      case "kind" -> kindOfValue(first, scope);
      case "precision" ->
          kindOfValue(first, scope)
              .map(kind -> kind == 4 ? 6L : kind == 8 ? 15 : kind == 10 ? 18 : 33);
      case "selected_int_kind" ->
          argument(arguments, 0, "r", scope)
              .map(digits ->
                  digits <= 2 ? 1L : digits <= 4 ? 2 : digits <= 9 ? 4 : digits <= 18 ? 8 : 16);
      case "selected_real_kind" ->
          argument(arguments, 0, "p", scope)
              .flatMap(digits ->
                  argument(arguments, 1, "r", scope).map(range -> realKind(digits, range)));
      case "min", "max" ->
          arguments.stream()
              .map(argument -> value(argument, scope))
              .reduce((left, right) ->
                  left.flatMap(one ->
                      right.map(other ->
                          function.equals("min") ? Math.min(one, other) : Math.max(one, other))))
              .orElseThrow();
      default -> Optional.empty();
    };
  }

  private static long realKind(long digits, long range) {
    if (digits <= 6 && range <= 37) {
      return 4;
    }
    return digits <= 15 && range <= 307 ? 8 : digits <= 18 ? 10 : 16;
  }

  /** An argument's value, which is 0 if it is absent. */
  private Optional<Long> argument(List<Term> arguments, int position, String keyword, Scope scope) {
    for (int index = 0; index < arguments.size(); index++) {
      if (arguments.get(index) instanceof Term.Keyword(String name, Term value)) {
        if (name.equalsIgnoreCase(keyword)) {
          return value(value, scope);
        }
      } else if (index == position) {
        return value(arguments.get(index), scope);
      }
    }
    return Optional.of(0L);
  }

  private Optional<Long> kindOfValue(Term term, Scope scope) {
    return switch (term) {
      case Term.Constant constant -> kind(typeOf(constant, scope));
      case Term.Pair(Term.Constant real, _) -> kind(typeOf(real, scope));
      default ->
          Designator.of(term, scope)
              .map(Designator::last)
              .filter(symbol -> !symbol.is(Symbol.Unknown.class) && !symbol.is(Symbol.Value.class))
              .flatMap(Symbol::type)
              .flatMap(this::kind);
    };
  }
}
