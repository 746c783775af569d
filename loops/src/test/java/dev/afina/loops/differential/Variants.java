package dev.afina.loops.differential;

import java.util.List;
import java.util.Optional;

/**
 * What a kernel has that depends on its {@link Configuration}, besides its statements.
 *
 * @param overlap present if the arrays overlap only in the second configuration
 */
record Variants(
    List<Variation> variations, List<Definition> definitions, Optional<Selector> overlap) {
  static final Variants NONE = new Variants(List.of(), List.of(), Optional.empty());

  <T extends Definition> List<T> definitions(Class<T> kind) {
    return definitions.stream().filter(kind::isInstance).map(kind::cast).toList();
  }

  /** Empty if {@code variable} has one type in both configurations. */
  Optional<Definition.Type> typeOf(String variable) {
    return definitions(Definition.Type.class).stream()
        .filter(type -> type.variables().contains(variable))
        .findFirst();
  }

  /** Whether some macro stands for more than a type or a number. */
  boolean hasLongMacros() {
    return !definitions(Definition.StatementMacro.class).isEmpty()
        || definitions(Definition.Formula.class).stream()
            .anyMatch(formula -> !formula.parameters().isEmpty() && !formula.isFunction());
  }

  Optional<Definition.Type> typeOfLiterals() {
    return definitions(Definition.Type.class).stream()
        .filter(Definition.Type::ofLiterals)
        .findFirst();
  }
}
