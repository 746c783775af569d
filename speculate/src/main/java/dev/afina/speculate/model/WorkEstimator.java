package dev.afina.speculate.model;

import static dev.afina.speculate.model.Exprs.inInts;
import static dev.afina.speculate.model.Exprs.inReals;
import static dev.afina.speculate.model.Exprs.integer;
import static dev.afina.speculate.model.Exprs.real;

import dev.afina.bytecode.lower.TripCount;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Estimates the statement instances of a chunk from some of its iterations, with each inner counter
 * in the middle of its range.
 */
final class WorkEstimator {
  private static final int SAMPLES = 16;

  /**
   * For a loop whose bounds cannot be known. It is the same for all versions, so a rough number
   * will do.
   */
  private static final double DEFAULT_TRIPS = 100;

  private final Chunk chunk;
  private final Variable sum;
  private final Set<Variable> placed = new HashSet<>();

  WorkEstimator(Chunk chunk) {
    this.chunk = chunk;
    sum = chunk.temporary("sum", Type.DOUBLE);
  }

  List<Node> code() {
    Node.Loop root = chunk.root();
    Expr trips = new Expr.Cast(TripCount.of(root), Type.DOUBLE);
    Expr samples = new Expr.Cast(inReals(Operator.MIN, trips, real(SAMPLES)), Type.INT);
    Expr share = inReals(Operator.DIVIDE, trips, samples);
    Variable sample = chunk.temporary("sample", Type.INT);
    Expr iteration =
        inReals(Operator.MULTIPLY, share, inReals(Operator.ADD, Expr.Access.of(sample), real(0.5)));
    return List.of(
        Build.declare(sum, real(1)),
        new Node.Loop(
            sample,
            integer(0),
            Node.Bound.BELOW,
            samples,
            integer(1),
            at(root, iteration, share, false),
            Execution.IN_ORDER,
            Origin.GENERATED),
        chunk.storeResult(Expr.Access.of(sum)));
  }

  /** Counts the body of {@code loop} at one {@code iteration}, multiplied by {@code times}. */
  private List<Node> at(Node.Loop loop, Expr iteration, Expr times, boolean guarded) {
    placed.add(loop.counter());
    Expr counter =
        inInts(Operator.ADD, loop.first(), inInts(Operator.MULTIPLY, iteration, loop.step()));
    return Build.joined(
        List.of(Build.declare(loop.counter(), counter)), count(loop.body(), times, guarded));
  }

  private List<Node> count(List<Node> nodes, Expr times, boolean guarded) {
    return nodes.stream()
        .flatMap(node ->
            switch (node) {
              case Node.Loop loop -> count(loop, times, guarded).stream();
              case Node.Assign _ ->
                  Stream.of(Build.assign(sum, inReals(Operator.ADD, Expr.Access.of(sum), times)));
              default -> count(node.children(), times, true).stream();
            })
        .toList();
  }

  private List<Node> count(Node.Loop loop, Expr times, boolean guarded) {
    if (!Chunk.hasConstantStep(loop)
        || !loop.expressions().stream().allMatch(bound -> isComputable(bound, guarded))) {
      return count(loop.body(), inReals(Operator.MULTIPLY, times, real(DEFAULT_TRIPS)), true);
    }
    Expr trips = TripCount.of(loop);
    return Build.when(
        Exprs.test(Operator.GREATER, trips, integer(0)),
        at(
            loop,
            inReals(Operator.MULTIPLY, trips, real(0.5)),
            inReals(Operator.MULTIPLY, times, trips),
            guarded));
  }

  private boolean isComputable(Expr bound, boolean guarded) {
    return chunk.isKnownBeforeChunk(bound)
        && !(guarded && ExceptionAnalysis.mayThrow(bound))
        && Uses.accesses(bound)
            .map(Expr.Access::variable)
            .allMatch(variable ->
                placed.contains(variable) || chunk.isInvariant(Expr.Access.of(variable)));
  }
}
