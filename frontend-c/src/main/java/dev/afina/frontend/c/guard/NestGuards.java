package dev.afina.frontend.c.guard;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.c.sourcemap.VariableSets;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/**
 * The two build guards of a nest.
 *
 * @param anyPrecision also passes builds that swap float and double, where that is safe
 */
public record NestGuards(BuildGuard exact, BuildGuard anyPrecision) {
  /** Elsewhere the compiler would call libm, which the program may not link. */
  private static final String TRUNCATES_INLINE =
      "defined(__OPTIMIZE__) && (defined(__aarch64__) || (defined(__SSE4_1__) &&"
          + " defined(__SSE2_MATH__)))";

  public static NestGuards always(BuildGuard guard) {
    return new NestGuards(guard, guard);
  }

  /** These guards with further tests, which the nest's own {@code file} calls for. */
  public NestGuards and(List<String> conditions, List<String> comparisons, Path file) {
    return new NestGuards(
        exact.and(conditions, comparisons, file), anyPrecision.and(conditions, comparisons, file));
  }

  /** The guard that {@code code} needs in order to replace {@code nest}. */
  public BuildGuard of(Nest nest, List<Node> code) {
    Set<Variable> known = VariableSets.mentions(nest.nodes());
    if (Subexpressions.of(code)
        .anyMatch(
            part -> part instanceof Expr.Call call && call.function().equals(Expr.Call.TRUNCATE))) {
      return exact.and(List.of(TRUNCATES_INLINE), List.of(), Path.of(nest.origin().file()));
    }
    return VariableSets.assigned(code).stream()
            .anyMatch(variable -> variable.type().rounds() && !known.contains(variable))
        ? exact
        : anyPrecision;
  }
}
