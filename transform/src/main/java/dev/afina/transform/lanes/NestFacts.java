package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Uses;
import java.util.Optional;
import java.util.Set;

/**
 * What holds throughout a nest.
 *
 * @param changing all that it may change, under whatever name
 */
record NestFacts(Nest nest, Aliasing aliasing, Set<Variable> changing) {
  static NestFacts of(Nest nest) {
    Aliasing aliasing = Aliasing.of(nest, true);
    return new NestFacts(nest, aliasing, aliasing.changing(nest.nodes()));
  }

  /** Whether {@code expr} has one value throughout, so that a guard can test it. */
  boolean isFixed(Expr expr) {
    return !Uses.mentionsAny(expr, changing);
  }

  boolean hasFixedRange(Loop loop) {
    return loop.expressions().stream().allMatch(this::isFixed);
  }

  boolean isColumnMajor() {
    return !nest.surroundings().retestsBounds();
  }

  Optional<ArraySections> sections(Variable array, Loop loop) {
    return Uses.isHiddenInPart(array, loop.body())
        ? Optional.empty()
        : ArraySections.of(array, loop, aliasing.changing(loop.body()), this::isFixed)
            .filter(found -> found.requirements().stream().noneMatch(Requirements::fails));
  }
}
