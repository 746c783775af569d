package dev.afina.polyhedral.model;

import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.List;
import java.util.Optional;

/**
 * An occurrence, and the element that it touches.
 *
 * @param indices one for each dimension of the variable's {@link Storage}; empty where unknown
 */
public record Reference(Occurrence occurrence, List<Optional<Term>> indices) {

  public Variable variable() {
    return occurrence.variable();
  }

  public boolean write() {
    return occurrence.write();
  }

  public IterationSpace space() {
    return occurrence.space();
  }

  public boolean isExact() {
    return indices.stream().allMatch(Optional::isPresent);
  }

  /** The indices of a reference that {@link #isExact}. */
  public List<Term> element() {
    return indices.stream().map(Optional::orElseThrow).toList();
  }

  /** The values that index {@code dimension} takes, under the name {@code name}. */
  public IntegerSet values(int dimension, String name) {
    return space()
        .domain()
        .and(Affine.of(name).equalTo(indices.get(dimension).orElseThrow()))
        .projectOut(space().dimensions());
  }
}
