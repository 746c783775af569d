package dev.afina.schedule.arrange;

import dev.afina.nest.Expr;
import dev.afina.nest.Node;
import dev.afina.schedule.arrange.Schedule.Span;
import dev.afina.schedule.model.Statement;
import dev.afina.schedule.tree.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What each axis is for, judged by the deepest statements, where the time goes.
 *
 * @param inner the innermost loop
 * @param outer the loop, if any, whose iterations write different elements and share operands
 * @param jammed the loops to unroll, outermost first
 */
record Roles(Axis inner, Optional<Axis> outer, List<Span> jammed) {
  /** In expression nodes. More would not fit the registers, and would be slow to compile. */
  private static final int LARGEST_KERNEL = 2000;

  /** The statements of {@code part} with the most loops. */
  static List<Statement> deepest(List<Statement> part) {
    int depth = part.stream().mapToInt(Statement::depth).max().orElseThrow();
    return part.stream().filter(statement -> statement.depth() == depth).toList();
  }

  static Roles of(List<Statement> part, Frontier frontier, Strategy strategy, Locality locality) {
    Statement leader = deepest(part).getLast();
    List<Axis> all = frontier.outline().axesOf(leader);
    List<Statement> main =
        deepest(part).stream()
            .filter(other -> frontier.outline().axesOf(other).equals(all))
            .toList();
    List<Axis> open =
        frontier.open(leader).isEmpty() ? frontier.shared(part) : frontier.open(leader);
    // Ranked among all axes, so that the choice stays the same as outer loops are placed.
    List<Axis> ranked =
        all.reversed().stream()
            .sorted(Comparator.comparingInt(axis -> locality.cost(main, axis)))
            .toList();
    Axis inner =
        Stream.concat(ranked.stream().skip(strategy.innerChoice()).limit(1), ranked.stream())
            .filter(open::contains)
            .findFirst()
            .orElseThrow();
    List<Axis> others =
        open.reversed().stream()
            .filter(axis -> !axis.equals(inner))
            .sorted(Comparator.comparingLong(axis -> -locality.reuse(main, axis, inner)))
            .toList();
    Optional<Axis> outer =
        others.stream().filter(axis -> !locality.accumulates(main, axis)).findFirst();
    Optional<Axis> middle =
        others.stream().filter(axis -> !outer.equals(Optional.of(axis))).findFirst();

    // Around a recurrence every copy needs an accumulator of its own, so fewer fit.
    Strategy.Jam jam = strategy.jam();
    Strategy.Jam factors =
        outer.isPresent() && middle.isPresent() && locality.isRecurrence(leader, inner)
            ? new Strategy.Jam(Math.ceilDiv(2 * jam.outer(), 3), Math.ceilDiv(jam.middle(), 2))
            : jam;
    List<Span> wanted = new ArrayList<>();
    outer.ifPresent(axis -> wanted.add(new Span(axis, factors.outer())));
    middle.ifPresent(axis -> wanted.add(new Span(axis, factors.middle())));
    wanted.replaceAll(span ->
        new Span(
            span.axis(), Math.min(span.width(), usefulCopies(main, span.axis(), inner, locality))));
    return new Roles(inner, outer, fitting(wanted, main));
  }

  /**
   * A stencil shares loads only between neighbours, while each copy opens more streams of memory.
   */
  private static int usefulCopies(List<Statement> main, Axis axis, Axis inner, Locality locality) {
    if (locality.sharesOperand(main, axis, inner)
        || interleavesChains(main.getLast(), axis, inner, locality)) {
      return Integer.MAX_VALUE;
    }
    return locality.reuse(main, axis, inner) > 0 ? 2 : 1;
  }

  /** Jamming independent recurrences lets the processor overlap them. */
  private static boolean interleavesChains(
      Statement leader, Axis axis, Axis inner, Locality locality) {
    return locality.advances(leader, axis)
        && locality.isRecurrence(leader, inner)
        && !locality.isRecurrence(leader, axis);
  }

  private static List<Span> fitting(List<Span> spans, List<Statement> main) {
    List<Node> body = main.stream().flatMap(statement -> statement.body().stream()).toList();
    if (Uses.loops(body).findAny().isPresent()) {
      return List.of();
    }
    long size =
        Uses.nodes(body).flatMap(node -> node.expressions().stream()).flatMap(Expr::walk).count();
    List<Span> fitting = spans.stream().filter(span -> span.width() > 1).toList();
    long copies = fitting.stream().mapToLong(Span::width).reduce(1, (a, b) -> a * b);
    return copies == 1 || size * copies <= LARGEST_KERNEL
        ? fitting
        : fitting(
            fitting.stream().map(span -> new Span(span.axis(), span.width() / 2)).toList(), main);
  }

  /** The unroll factor of {@code axis}. */
  int factor(Axis axis) {
    return jammed.stream()
        .filter(span -> span.axis().equals(axis))
        .mapToInt(Span::width)
        .findFirst()
        .orElse(1);
  }
}
