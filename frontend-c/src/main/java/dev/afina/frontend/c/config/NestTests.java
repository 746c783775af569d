package dev.afina.frontend.c.config;

import dev.afina.frontend.c.draft.Touches;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;

/**
 * The two build guards of a nest.
 *
 * @param anyPrecision also passes builds that swap float and double, where that is safe
 */
public record NestTests(BuildTest exact, BuildTest anyPrecision) {
  public static NestTests always(BuildTest test) {
    return new NestTests(test, test);
  }

  /** The guard that {@code code} needs in order to replace {@code nest}. */
  public BuildTest of(Nest nest, List<Node> code) {
    Set<Variable> known = Touches.mentions(nest.nodes());
    return Touches.assigned(code).stream()
            .anyMatch(variable -> variable.type().rounds() && !known.contains(variable))
        ? exact
        : anyPrecision;
  }
}
