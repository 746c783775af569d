package dev.afina.source.fortran.model;

import dev.afina.source.fortran.parse.Action;
import dev.afina.source.fortran.parse.Attribute;
import dev.afina.source.fortran.parse.Names;
import dev.afina.source.fortran.scope.Scope;
import dev.afina.source.fortran.scope.Step;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Which intrinsics the user's own names hide in a unit. */
final class Shadows {
  private static final Pattern NOT_CALLED =
      Pattern.compile("(?<![\\w$%])[a-z][\\w$]*+(?![(=](?!=))");

  private final Set<String> variables = new HashSet<>();

  Shadows(Scope unit) {
    for (Step step : unit.outwards().flatMap(scope -> scope.steps().stream()).toList()) {
      if (step.syntax() instanceof Action) {
        Set<String> reads = step.reads();
        step.mentions().stream().filter(name -> !reads.contains(name)).forEach(variables::add);
        NOT_CALLED
            .matcher(Names.key(step.statement().text()))
            .results()
            .map(MatchResult::group)
            .forEach(variables::add);
      }
    }
  }

  /** Whether {@code name} is, or may be, something of the user's in {@code scope}. */
  boolean hides(String name, Scope scope) {
    return scope
        .declared(name)
        .map(symbol -> !symbol.has(Attribute.INTRINSIC))
        .orElse(variables.contains(name));
  }
}
