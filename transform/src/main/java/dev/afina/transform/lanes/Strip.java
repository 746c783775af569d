package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.OptionalInt;

/**
 * The iterations of a loop that run side by side.
 *
 * @param start the counter's value in lane 0
 * @param count how many lanes hold an iteration
 * @param lane counts the lanes from 0
 * @param width how many lanes there are
 * @param isPadded whether the spare lanes of the last strip repeat its last iteration
 */
record Strip(Variable start, Variable count, Variable lane, int width, boolean isPadded) {
  /** How many lanes compute. */
  Expr length() {
    return isPadded ? IntegerExprs.number(width) : Access.of(count);
  }

  Expr lastLane() {
    return IntegerExprs.plus(Access.of(count), -1);
  }

  /** The counter's value in lane {@code at}. */
  Expr counterIn(Expr at) {
    return IntegerExprs.plus(
        Access.of(start), isPadded ? IntegerExprs.combine(Operator.MIN, at, lastLane()) : at);
  }

  Loop overLanes(Expr length, List<Node> body, Execution execution) {
    return counting(lane, length, body, execution);
  }

  /** For a vector loop that adds to the {@code sums}. */
  Execution inVectors(List<Variable> sums) {
    return new Execution(
        Execution.Threads.NONE,
        true,
        List.of(),
        List.of(),
        sums.stream().map(sum -> new Execution.Reduction(Operator.ADD, sum)).toList(),
        isPadded ? OptionalInt.of(width) : OptionalInt.empty());
  }

  static Loop counting(Variable counter, Expr length, List<Node> body, Execution execution) {
    return new Loop(
        counter,
        IntegerExprs.number(0),
        Bound.BELOW,
        length,
        IntegerExprs.number(1),
        body,
        execution,
        Origin.GENERATED);
  }
}
