package dev.afina.polyhedral.model;

import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Splits a statement's domain where the index that it writes crosses one that it reads.
 *
 * <p>In {@code d[i][j] = f(d[i][k], d[k][j])} only row k and column k cause dependences. Cut at
 * {@code i = k} and {@code j = k}, the four large pieces have independent iterations.
 */
public final class IndexSetSplitting {
  private static final int MOST_CUTS = 2;
  private static final int MOST_PIECES = 24;

  private IndexSetSplitting() {}

  /** The same nest with more statements; empty if there is nothing to cut, or too much. */
  public static Optional<Model> apply(Model model) {
    List<Statement> pieces = new ArrayList<>();
    for (Statement statement : model.statements()) {
      for (Term side : sides(statement, model)) {
        pieces.add(piece(statement, side, pieces.size()));
      }
    }
    if (pieces.size() == model.statements().size() || pieces.size() > MOST_PIECES) {
      return Optional.empty();
    }
    return Optional.of(model.with(pieces, model.conflicts()));
  }

  /** Conditions of which each instance of {@code statement} meets exactly one. */
  private static List<Term> sides(Statement statement, Model model) {
    IntegerSet domain = statement.space().domain().and(model.context());
    List<Term> cuts =
        gaps(statement)
            .distinct()
            .filter(gap -> signs(gap).allMatch(domain::intersects))
            .limit(MOST_CUTS)
            .toList();
    List<Term> sides = List.of(Operation.TRUE);
    for (Term gap : cuts) {
      sides =
          sides.stream()
              .flatMap(side -> signs(gap).map(side::and))
              .filter(domain::intersects)
              .toList();
    }
    return sides;
  }

  /** How far each index of a write is from that of a read, where that depends on the counters. */
  private static Stream<Term> gaps(Statement statement) {
    List<Reference> exact = statement.references().stream().filter(Reference::isExact).toList();
    return exact.stream()
        .filter(Reference::write)
        .flatMap(write ->
            exact.stream()
                .filter(read -> read.variable().equals(write.variable()))
                .flatMap(read ->
                    IntStream.range(0, read.indices().size())
                        .mapToObj(k -> write.element().get(k).minus(read.element().get(k)))))
        .filter(gap -> gap.names().anyMatch(statement.dimensions()::contains))
        // A cut at a fixed index may leave a piece that could only run past the end of an array.
        .filter(gap -> gap.names().distinct().count() > 1);
  }

  private static Stream<Term> signs(Term gap) {
    return Stream.of(gap.below(Affine.ZERO), gap.equalTo(Affine.ZERO), Affine.ZERO.below(gap));
  }

  private static Statement piece(Statement whole, Term side, int index) {
    List<Reference> references =
        whole.references().stream()
            .map(
                reference -> new Reference(reference.occurrence().where(side), reference.indices()))
            .toList();
    return new Statement(index, whole.space().where(side), whole.body(), references);
  }
}
