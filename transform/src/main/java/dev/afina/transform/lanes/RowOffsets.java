package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * How far from its current row a nest's subscripts may lie.
 *
 * @param row the counter of the outer loop, or the one row that the nest works on
 * @param turn the statements for one row, in which each scalar is set before it is read
 */
record RowOffsets(Expr row, Expr first, Expr last, List<Node> turn, NestFacts facts) {

  private static final int DEEPEST = 4;

  /** The greatest {@code subscript - row}, or the least if {@code direction} is negative. */
  Optional<LinearExpr> extreme(Expr subscript, int direction) {
    return extreme(Rewrite.plain(subscript), direction, 0);
  }

  private Optional<LinearExpr> extreme(Expr value, int direction, int depth) {
    if (depth > DEEPEST
        || value
            .walk()
            .anyMatch(part ->
                part.type().kind() != Type.Kind.SIGNED || part.type().bits() < Integer.SIZE)) {
      return Optional.empty();
    }
    LinearExpr offset = LinearExpr.of(value).minus(LinearExpr.of(row));
    if (isFixed(offset)) {
      return Optional.of(offset);
    }
    if (facts.isFixed(value)) {
      return Optional.of(LinearExpr.of(value).minus(LinearExpr.of(direction > 0 ? first : last)));
    }
    if (value instanceof Binary choice && choice.is(Operator.MIN, Operator.MAX)) {
      List<Optional<LinearExpr>> both =
          choice.operands().stream()
              .map(operand -> extreme(operand, direction, depth + 1))
              .toList();
      boolean eitherWillDo = choice.is(Operator.MIN) == direction > 0;
      return eitherWillDo
          ? both.stream()
              .flatMap(Optional::stream)
              .min(Comparator.comparingInt(bound -> bound.multiples().size()))
          : widest(both, direction);
    }
    if (value instanceof Access(Variable index, List<Expr> subscripts)
        && subscripts.isEmpty()
        && !Flow.readFirst(turn, index)
        && !Uses.counters(turn).contains(index)) {
      return widest(
          Uses.assignments(turn)
              .filter(assign -> assign.written().equals(value))
              .map(assign ->
                  Optional.of(assign)
                      .filter(_ ->
                          assign.update().isEmpty()
                              && assign.value().type().bits() <= index.type().bits())
                      .flatMap(_ -> extreme(Rewrite.plain(assign.value()), direction, depth + 1)))
              .toList(),
          direction);
    }
    return Optional.empty();
  }

  private static Optional<LinearExpr> widest(List<Optional<LinearExpr>> bounds, int direction) {
    List<LinearExpr> known = bounds.stream().flatMap(Optional::stream).toList();
    return known.stream()
        .max(Comparator.comparingLong(bound -> direction * bound.constant()))
        .filter(best ->
            known.size() == bounds.size()
                && known.stream().allMatch(bound -> bound.multiples().equals(best.multiples())));
  }

  private boolean isFixed(LinearExpr sum) {
    return sum.multiples().keySet().stream().allMatch(facts::isFixed);
  }
}
