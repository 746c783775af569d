package dev.afina.frontend.fortran.scope;

import dev.afina.frontend.fortran.parse.Action;
import dev.afina.frontend.fortran.parse.Specification;
import dev.afina.frontend.fortran.parse.Syntax;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The statements of one scope that vary by build, indexed by the names that they affect. */
final class VaryingSteps {
  private final Map<String, List<VaryingStep>> bySubject = new HashMap<>();

  /** Those that may affect any name, such as {@code use} and {@code implicit}. */
  private final List<VaryingStep> sweeping = new ArrayList<>();

  private final Set<String> names = new HashSet<>();

  /** {@code declaring} tells whether the step comes before the first executable statement. */
  void add(VaryingStep step, boolean declaring) {
    names.addAll(step.names());
    Syntax syntax = step.syntax();
    boolean mayRun = syntax instanceof Action.Assignment || syntax instanceof Specification.Garbled;
    if (step.enclosed() || (mayRun && !declaring)) {
      return;
    }
    step.subjects()
        .forEach(name -> bySubject.computeIfAbsent(name, _ -> new ArrayList<>()).add(step));
    if (syntax instanceof Specification.Use
        || syntax instanceof Specification.Implicit
        || syntax instanceof Specification.Entry
        || syntax instanceof Specification.Unit
        || syntax == Specification.Keyword.SAVE_ALL
        || syntax.equals(new Specification.Garbled(true))
        || (declaring && syntax instanceof Specification.Include)) {
      sweeping.add(step);
    }
  }

  List<VaryingStep> about(String name) {
    return bySubject.getOrDefault(name, List.of());
  }

  List<VaryingStep> sweeping() {
    return sweeping;
  }

  /** All the names in them. */
  Set<String> names() {
    return names;
  }
}
