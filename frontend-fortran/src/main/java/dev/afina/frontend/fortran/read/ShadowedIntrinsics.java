package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Attribute;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.scope.DeclarationVariants;
import dev.afina.frontend.fortran.scope.Scope;
import dev.afina.frontend.fortran.scope.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Which intrinsics the user's own names hide in a unit. */
final class ShadowedIntrinsics {
  private static final Pattern NOT_CALLED =
      Pattern.compile("(?<![\\w$%])[a-z][\\w$]*+(?![(=](?!=))");

  private final List<Step> actions;
  private final Map<String, Boolean> usedAsVariable = new HashMap<>();

  /** The scalars that other builds may set. */
  private final Set<String> assignedElsewhere;

  ShadowedIntrinsics(Scope unit) {
    assignedElsewhere =
        unit.outwards()
            .flatMap(scope -> scope.varyingSteps().stream())
            .map(step -> step.step().defines())
            .collect(Collectors.toSet());
    actions =
        unit.outwards()
            .flatMap(scope -> scope.steps().stream())
            .filter(step -> step.syntax() instanceof Action)
            .toList();
  }

  /** Whether {@code name} is, or may be, something of the user's in {@code scope}, in any build. */
  boolean hides(String name, Scope scope) {
    return isNamedElsewhere(name, scope)
        || scope
            .declared(name)
            .map(symbol -> !symbol.has(Attribute.INTRINSIC))
            .orElseGet(() ->
                usedAsVariable.computeIfAbsent(
                    name, _ -> actions.stream().anyMatch(step -> usesAsVariable(step, name))));
  }

  private boolean isNamedElsewhere(String name, Scope scope) {
    return assignedElsewhere.contains(name)
        || DeclarationVariants.of(name, scope).steps().stream()
            .anyMatch(step ->
                !(step.syntax() instanceof Specification.Unparsed) && step.names().contains(name));
  }

  private static boolean usesAsVariable(Step step, String name) {
    String text = Names.key(step.statement().text());
    return text.contains(name)
        && ((step.mentions().contains(name) && !step.reads().contains(name))
            || NOT_CALLED.matcher(text).results().map(MatchResult::group).anyMatch(name::equals));
  }
}
