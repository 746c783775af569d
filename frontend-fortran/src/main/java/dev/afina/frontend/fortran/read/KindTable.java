package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.scope.KindOrigin;
import dev.afina.frontend.fortran.write.TypeNames;
import dev.afina.ir.Type;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The kinds of a nest's types, as expressions that are right in every build. */
final class KindTable {
  /** For each type, the kinds whose maximum is its kind, each with its expression at the nest. */
  private final Map<Type, Map<KindOrigin, String>> kinds = new LinkedHashMap<>();

  private final Map<KindOrigin, String> expressions = new HashMap<>();

  Type enter(Type type, KindOrigin origin, String expression) {
    kinds.putIfAbsent(type, Map.of(origin, expression));
    expressions.putIfAbsent(origin, expression);
    return type;
  }

  Set<Type> types() {
    return kinds.keySet();
  }

  /** The expression that the nest already has for the kind of {@code origin}. */
  Optional<String> expression(KindOrigin origin) {
    return Optional.ofNullable(expressions.get(origin));
  }

  Set<KindOrigin> origins(Type type) {
    return of(type).keySet();
  }

  String expression(Type type) {
    return greatest(of(type));
  }

  private Map<KindOrigin, String> of(Type type) {
    return kinds.getOrDefault(type, Map.of(KindOrigin.DEFAULT_INTEGER, "kind(0)"));
  }

  /**
   * The type of an operation on real or complex numbers. Which operand has the greater kind may
   * vary by build.
   *
   * @param result the type of the operand that has it in this build, or a type with no spelling yet
   */
  Type combined(Type result, List<Type> operands) {
    Map<KindOrigin, String> all = new LinkedHashMap<>();
    operands.forEach(operand -> of(operand).forEach(all::putIfAbsent));
    if (all.containsKey(KindOrigin.DOUBLE_PRECISION)) {
      all.remove(KindOrigin.DEFAULT_REAL);
    }
    if (kinds.containsKey(result) && origins(result).equals(all.keySet())) {
      return result;
    }
    Type type = spelled(result, greatest(all));
    kinds.putIfAbsent(type, all);
    return type;
  }

  /** {@code type}, declared with the kind {@code expression}. */
  static Type spelled(Type type, String expression) {
    String family = TypeNames.family(type);
    boolean plain = expression.equals(KindOrigin.DEFAULT_REAL.expression()) && type.rounds();
    return new Type(type.kind(), type.bits(), plain ? family : family + "(" + expression + ")");
  }

  private static String greatest(Map<KindOrigin, String> kinds) {
    if (kinds.size() == 1) {
      return kinds.values().iterator().next();
    }
    // Under an option such as -freal-4-real-16, the kind written as 4 is not 4, so ask for it.
    return kinds.entrySet().stream()
        .map(kind -> kind.getKey().expression().equals("4") ? "kind(1.0_4)" : kind.getValue())
        .collect(Collectors.joining(", ", "max(", ")"));
  }
}
