package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Statements as one loop whose iterations are independent, but for some ordered statements. It may
 * stand for many of the author's loops, at any depth, that run along the same axis of their arrays.
 *
 * @param sources the counters of those loops
 * @param workArrays those that each iteration fills before it reads them
 * @param carried the variables that pass values between iterations
 * @param requirements what must hold for the loop to equal the statements
 */
record ParallelAxis(
    Loop loop,
    Set<Variable> sources,
    Set<Variable> workArrays,
    Set<Variable> carried,
    List<Expr> requirements) {

  /**
   * Those of {@code nodes}, the one with the shortest strides first.
   *
   * @param live the scalars that may be read after them
   */
  static List<ParallelAxis> of(List<Node> nodes, Set<Variable> live, NestFacts facts) {
    return new AxisFinder(nodes, live, facts)
        .axes().stream().sorted(Comparator.comparingDouble(ParallelAxis::meanStride)).toList();
  }

  /** The same for some of its iterations. */
  ParallelAxis narrowedTo(Loop part) {
    return new ParallelAxis(part, sources, workArrays, carried, requirements);
  }

  /** How many dimensions from the contiguous one the counter stands, on average. */
  double meanStride() {
    return Uses.accesses(loop.body())
        .flatMapToInt(access -> strideOf(access).stream())
        .average()
        .orElse(Double.MAX_VALUE);
  }

  /** Empty if the access is the same in each iteration. */
  OptionalInt strideOf(Access access) {
    List<Expr> subscripts = access.subscripts();
    List<Expr> fastestFirst =
        access.variable().shape().columnMajor() ? subscripts : subscripts.reversed();
    return IntStream.range(0, subscripts.size())
        .filter(at -> Uses.mentions(fastestFirst.get(at), loop.counter()))
        .map(at ->
            at == 0
                    && Math.abs(
                            LinearExpr.of(fastestFirst.getFirst())
                                .coefficient(loop.counter())
                                .orElse(0))
                        != 1
                ? 1
                : at)
        .max();
  }
}
