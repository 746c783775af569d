package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/**
 * A variable as the model sees it, with all references to it.
 *
 * @param strides for each subscript, those of the dimensions that it was cut into, largest first
 */
public record Storage(Variable variable, List<List<Expr>> strides, List<Reference> references) {

  /** The dimension whose neighbouring elements are neighbours in memory. */
  public int contiguousDimension() {
    return variable.shape().columnMajor() && !strides.isEmpty()
        ? strides.getFirst().size() - 1
        : dimensions() - 1;
  }

  public boolean isExact() {
    return references.stream().allMatch(Reference::isExact);
  }

  /** The values that any reference gives index {@code dimension}, under the name {@code name}. */
  public IntegerSet values(int dimension, String name) {
    return references.stream()
        .map(reference -> reference.values(dimension, name))
        .reduce(IntegerSet::or)
        .orElseThrow();
  }

  /** How many indices a reference has. */
  public int dimensions() {
    return strides.stream().mapToInt(List::size).sum();
  }

  /** How far apart the values of index {@code dimension} can lie, plus 1; empty if unbounded. */
  public OptionalLong length(int dimension, IntegerSet context) {
    IntegerSet values = values(dimension, "index").and(context);
    OptionalLong low = values.minimum("index");
    OptionalLong high = values.maximum("index");
    return low.isPresent() && high.isPresent()
        ? OptionalLong.of(high.getAsLong() - low.getAsLong() + 1)
        : OptionalLong.empty();
  }

  /** Finds a variable's dimensions from {@code occurrences}, which are all its accesses. */
  static Storage of(
      List<Occurrence> occurrences,
      AffineConverter converter,
      Assumptions assumptions,
      boolean isReadOnly) {
    Variable variable = occurrences.getFirst().variable();
    List<Delinearization.Dimensions> subscripts =
        IntStream.range(0, variable.rank())
            .mapToObj(position ->
                new Delinearization(occurrences, position, converter, assumptions, isReadOnly)
                    .apply())
            .toList();
    return new Storage(
        variable,
        subscripts.stream().map(Delinearization.Dimensions::strides).toList(),
        IntStream.range(0, occurrences.size())
            .mapToObj(k ->
                new Reference(
                    occurrences.get(k),
                    subscripts.stream()
                        .flatMap(subscript -> subscript.indices().get(k).stream())
                        .toList()))
            .toList());
  }

  /** A variable of which any access may touch any element. */
  static Storage unknown(List<Occurrence> occurrences) {
    Variable variable = occurrences.getFirst().variable();
    List<Optional<Term>> indices = Collections.nCopies(variable.rank(), Optional.empty());
    return new Storage(
        variable,
        Collections.nCopies(variable.rank(), List.of(Monomial.ONE)),
        occurrences.stream().map(occurrence -> new Reference(occurrence, indices)).toList());
  }

  /** A temporary, as an array with an element for each iteration of its loops. */
  static Storage expanded(List<Occurrence> occurrences, int depth) {
    return new Storage(
        occurrences.getFirst().variable(),
        List.of(),
        occurrences.stream()
            .map(occurrence ->
                new Reference(
                    occurrence,
                    occurrence.space().dimensions().subList(0, depth).stream()
                        .map(name -> Optional.<Term>of(Affine.of(name)))
                        .toList()))
            .toList());
  }
}
