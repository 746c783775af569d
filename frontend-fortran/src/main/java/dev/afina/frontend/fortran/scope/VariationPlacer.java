package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import dev.afina.frontend.fortran.scan.ScannedFile;
import dev.afina.frontend.fortran.scan.Statement;
import dev.afina.frontend.fortran.scan.Variation;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Gives each variation of a file to its scopes, while {@link ScopeBuilder} opens them. */
final class VariationPlacer {
  private record Site(Scope scope, boolean declaring) {}

  private final Deque<Variation> pending;

  /** The scopes of the last line read, which are several for a line that includes a file. */
  private final Set<Site> onLine = new LinkedHashSet<>();

  private final Map<String, List<Scope>> byName = new HashMap<>();
  private final List<Variation> hidden = new ArrayList<>();
  private int line = -1;

  VariationPlacer(ScannedFile file) {
    pending = new ArrayDeque<>(file.builds().variations());
  }

  /** Places the variations before the line {@code next}, which starts inside {@code open}. */
  void advanceTo(int next, Optional<OpenUnit> open) {
    if (next == line) {
      return;
    }
    while (!pending.isEmpty() && pending.getFirst().line() < next) {
      Variation variation = pending.pop();
      Collection<Site> sites =
          variation.line() == line ? onLine : open.map(VariationPlacer::siteOf).stream().toList();
      sites.forEach(site -> place(variation, variation.statements(), site));
      if (variation.role() == Variation.Role.SKIPPED) {
        hidden.add(variation);
      }
    }
    onLine.clear();
    line = next;
  }

  /** Notes that a statement of the present line belongs to {@code unit}. */
  void visit(OpenUnit unit) {
    if (!pending.isEmpty() && pending.getFirst().line() == line) {
      onLine.add(siteOf(unit));
    }
  }

  /** Notes a scope that has a heading. */
  void opened(Scope scope, String name) {
    byName.computeIfAbsent(Names.key(name), _ -> new ArrayList<>()).add(scope);
  }

  /** Places the rest. A skipped unit or type also varies the compiled one of its name. */
  void finish() {
    advanceTo(Integer.MAX_VALUE, Optional.empty());
    for (Variation variation : hidden) {
      byName.values().stream()
          .findAny()
          .ifPresent(any -> placeUnitsOfSameName(variation, any.getFirst()));
    }
  }

  private void placeUnitsOfSameName(Variation variation, Scope any) {
    List<VaryingStep> steps = VaryingStep.of(variation, variation.statements(), any);
    for (int head = 0; head < steps.size(); head++) {
      if (steps.get(head).syntax() instanceof Specification.Unit unit) {
        for (Scope scope : byName.getOrDefault(Names.key(unit.name()), List.of())) {
          List<Statement> statements = variation.statements().subList(head, endOf(head, steps));
          place(variation, statements, new Site(scope, true));
        }
      }
    }
  }

  /** The position of the statement that ends the unit at {@code head}, or the size. */
  private static int endOf(int head, List<VaryingStep> steps) {
    int depth = 0;
    for (int at = head; at < steps.size(); at++) {
      Syntax syntax = steps.get(at).syntax();
      if (syntax instanceof Specification.Unit unit
          && (at == head || unit.kind() != Specification.UnitKind.SEPARATE_BODY)) {
        depth++;
      } else if (syntax == Specification.Keyword.END_UNIT && --depth == 0) {
        return at;
      }
    }
    return steps.size();
  }

  private static Site siteOf(OpenUnit unit) {
    return new Site(unit.scope(), unit.isDeclaring());
  }

  private static void place(Variation variation, List<Statement> statements, Site site) {
    for (VaryingStep step : VaryingStep.of(variation, statements, site.scope)) {
      site.scope.add(step, site.declaring);
    }
  }
}
