package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.polyhedral.term.Range;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** The run-time test that leaves small problem sizes to the original code. */
final class ProfitabilityCheck {
  /** A division or a call takes about as long as this many additions. */
  private static final int SLOW_OPERATION = 16;

  /** How often a loop whose bounds depend on data is taken to run. */
  private static final int UNKNOWN_TRIPS = 32;

  private ProfitabilityCheck() {}

  /** Whether the box around the deepest loops holds enough work; empty if any does. */
  static Optional<Expr> of(Schedule schedule, Floor floor, CodeBuilder builder) {
    return of(
        dominant -> outsideThreads(schedule, dominant, List.of()),
        stripsIn(schedule) > 1,
        floor,
        builder);
  }

  /** The same for code that starts its {@code threads} once, if at all. */
  static Optional<Expr> of(boolean threads, Floor floor, CodeBuilder builder) {
    return of(_ -> Optional.<List<Axis>>of(List.of()).filter(_ -> threads), false, floor, builder);
  }

  private static Optional<Expr> of(
      Function<Statement, Optional<List<Axis>>> loopsOutsideThreads,
      boolean isTiled,
      Floor floor,
      CodeBuilder builder) {
    if (floor == Floor.NONE) {
      return Optional.empty();
    }
    List<Statement> deepest = Model.deepest(builder.model().statements());
    // After index-set splitting, one piece may be only an edge, so all pieces count together.
    List<Statement> pieces =
        deepest.stream().filter(other -> other.body().equals(deepest.getLast().body())).toList();
    Statement dominant = pieces.getFirst();
    Optional<List<Axis>> outsideThreads = loopsOutsideThreads.apply(dominant);
    Set<SourceLoop> fixed =
        outsideThreads.orElse(List.of()).stream()
            .flatMap(axis -> axis.loops(dominant).reversed().stream().limit(1))
            .collect(Collectors.toSet());
    long cost =
        deepest.stream().map(Statement::body).distinct().mapToLong(ProfitabilityCheck::cost).sum();
    Floor.Overhead overhead =
        outsideThreads.isPresent()
            ? Floor.Overhead.THREADS
            : isTiled ? Floor.Overhead.TILES : Floor.Overhead.GUARD;
    long least = Math.ceilDiv(floor.operations(overhead), Math.max(1, cost));
    // Loops that only repeat the work do not count: they do not make tiles or threads pay.
    List<Expr> extents =
        dominant.space().loops().stream()
            .filter(loop -> !fixed.contains(loop) && selectsData(loop, dominant))
            .map(loop -> extent(loop.dimension(), pieces, builder))
            .toList();
    return product(extents)
        .map(size -> IntegerExprs.test(Operator.GREATER_EQUAL, size, ExprBuilder.number(least)));
  }

  /** How many loops over tiles or copies of operands lie around the deepest statement. */
  private static int stripsIn(Schedule schedule) {
    return switch (schedule) {
      case Schedule.Wavefront wavefront -> wavefront.spans().size() + stripsIn(wavefront.body());
      case Strip strip -> (strip.grain() == Grain.TILE ? 1 : 0) + stripsIn(strip.body());
      case Schedule.Sequence sequence ->
          sequence.parts().stream().mapToInt(ProfitabilityCheck::stripsIn).max().orElse(0);
      case Schedule.Pack pack -> pack.operands().size() + stripsIn(pack.body());
      case Schedule.Jam _, Schedule.Leaf _ -> 0;
    };
  }

  /** The loops that start threads anew in each iteration; empty if there are no threads. */
  private static Optional<List<Axis>> outsideThreads(
      Schedule schedule, Statement dominant, List<Axis> around) {
    return switch (schedule) {
      case Schedule.Wavefront _ -> Optional.of(around);
      case Strip strip when strip.threads() -> Optional.of(around);
      case Strip strip ->
          outsideThreads(
              strip.body(),
              dominant,
              strip.grain() == Grain.POINT ? Lists.append(around, strip.axis()) : around);
      case Schedule.Sequence sequence ->
          sequence.parts().stream()
              .filter(part -> part.statements().contains(dominant))
              .findFirst()
              .flatMap(part -> outsideThreads(part, dominant, around));
      case Schedule.Pack _, Schedule.Jam _, Schedule.Leaf _ -> Optional.empty();
    };
  }

  private static boolean selectsData(SourceLoop loop, Statement statement) {
    return Uses.mentions(statement.body(), loop.counter());
  }

  private static Expr extent(String dimension, List<Statement> pieces, CodeBuilder builder) {
    List<String> others = pieces.getFirst().dimensionsExcept(List.of(dimension));
    IntegerSet context = builder.model().context();
    IntegerSet values =
        pieces.stream()
            .map(piece -> piece.space().domain().projectOut(others))
            .reduce(IntegerSet::or)
            .orElseThrow();
    Range range = values.range(dimension, context);
    return builder.exprs().write(range.high().minus(range.low()).plus(1));
  }

  /** In reals, which cannot overflow. */
  static Optional<Expr> product(List<Expr> extents) {
    return extents.stream()
        .reduce((left, right) ->
            new Binary(
                Operator.MULTIPLY,
                left.type().isInteger() ? new Cast(left, Type.DOUBLE) : left,
                ExprBuilder.operandOf(Type.DOUBLE, right),
                Type.DOUBLE));
  }

  private static long cost(List<Node> nodes) {
    return nodes.stream()
        .mapToLong(node ->
            node.expressions().stream().mapToLong(ProfitabilityCheck::cost).sum()
                + (node instanceof Loop ? UNKNOWN_TRIPS : 1) * (1 + cost(node.children())))
        .sum();
  }

  private static long cost(Expr expr) {
    long own =
        switch (expr) {
          case Access access -> access.subscripts().isEmpty() ? 0 : 1;
          case Call _ -> SLOW_OPERATION;
          case Binary binary ->
              switch (binary.operator()) {
                case DIVIDE, REMAINDER, POWER -> SLOW_OPERATION;
                default -> 1;
              };
          default -> 0;
        };
    return expr instanceof Access
        ? own
        : own + expr.operands().stream().mapToLong(ProfitabilityCheck::cost).sum();
  }
}
