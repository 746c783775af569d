package dev.afina.polyhedral.model;

import dev.afina.ir.Expr.Access;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.Collection;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Pins the named constants that size a small work array or select its elements. Only their values
 * show that a loop to {@code NVARS} has filled {@code vals(DENSITY)}, so that the array can be
 * expanded. The guard tests those values.
 */
final class SmallWorkArrays {
  /** A larger constant is rather the size of the problem, which another build may well change. */
  private static final int LARGEST_CONSTANT = 16;

  private SmallWorkArrays() {}

  static void pinConstants(Collection<Storage> storages, Assumptions assumptions, Isl isl) {
    for (Storage storage : storages) {
      if (!isCandidate(storage)) {
        continue;
      }
      Set<String> names =
          storage.references().stream()
              .flatMap(reference ->
                  Stream.concat(namesIn(reference), reference.space().domain().names().stream()))
              .collect(Collectors.toSet());
      for (Parameter parameter : assumptions.parameters()) {
        if (names.contains(parameter.name())
            && parameter.value().bare() instanceof Access constant) {
          long value = constant.variable().value().orElse(-1);
          if (0 <= value && value <= LARGEST_CONSTANT) {
            IntegerSet other =
                isl.set(Affine.of(parameter.name()).equalTo(Affine.of(value)).negate());
            if (assumptions.canExclude(other)) {
              assumptions.exclude(other, storage.references().getFirst().occurrence().origin());
            }
          }
        }
      }
    }
  }

  /** Whether an inner loop fills it anew in each outer iteration, and a fixed element is read. */
  private static boolean isCandidate(Storage storage) {
    return storage.variable().rank() > 0
        && storage.isExact()
        && storage.references().stream().allMatch(SmallWorkArrays::ignoresOutermostLoop)
        && storage.references().stream().anyMatch(use -> use.write() && !isFixed(use))
        && storage.references().stream().anyMatch(use -> !use.write() && isFixed(use));
  }

  private static boolean ignoresOutermostLoop(Reference reference) {
    return !reference.space().dimensions().isEmpty()
        && namesIn(reference).noneMatch(reference.space().dimensions().getFirst()::equals);
  }

  private static boolean isFixed(Reference reference) {
    return namesIn(reference).noneMatch(reference.space().dimensions()::contains);
  }

  private static Stream<String> namesIn(Reference reference) {
    return reference.element().stream().flatMap(Term::names);
  }
}
