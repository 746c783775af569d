package dev.afina.polyhedral.schedule;

import dev.afina.ir.Node;
import dev.afina.polyhedral.model.Model;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Strategy.Feature;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Which axis is innermost and which are unrolled, chosen for the deepest statements.
 *
 * @param inner the innermost loop
 * @param outer the loop, if any, whose iterations write different elements and share operands
 * @param jammed the loops to unroll, outermost first
 * @param lanes present if a vector along {@code inner} is to stand around another loop
 */
record LoopRoles(Axis inner, Optional<Axis> outer, List<Span> jammed, Optional<Lanes> lanes) {
  /**
   * Outer-loop vectorization: each vector lane runs the whole of an inner recurrence.
   *
   * @param carrier the loop that carries the recurrence
   * @param count in one vector
   */
  record Lanes(Axis carrier, int count) {}

  /** In expression nodes. More would not fit the registers, and would be slow to compile. */
  private static final int LARGEST_KERNEL = 2000;

  static LoopRoles of(
      List<Statement> part, PartialSchedule partial, Strategy strategy, Locality locality) {
    Statement dominant = Model.deepest(part).getLast();
    List<Axis> all = partial.affine().axesOf(dominant);
    List<Statement> main =
        Model.deepest(part).stream()
            .filter(other -> partial.affine().axesOf(other).equals(all))
            .toList();
    List<Axis> open =
        partial.open(dominant).isEmpty() ? partial.shared(part) : partial.open(dominant);
    // Ranked among all axes, so that the choice stays the same as outer loops are placed.
    List<Axis> ranked =
        all.reversed().stream()
            .sorted(
                Comparator.comparingInt(axis ->
                    strategy.has(Feature.FIXED_ORDER) ? 0 : locality.cost(main, axis, strategy)))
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
    return strategy.jam().hasLanes()
        ? inLanes(main, inner, others, strategy.jam(), locality)
        : unrolled(main, inner, others, strategy, locality);
  }

  /** Without a recurrence for the lanes to run, nothing is unrolled. */
  private static LoopRoles inLanes(
      List<Statement> main, Axis inner, List<Axis> others, Strategy.Jam jam, Locality locality) {
    Statement dominant = main.getLast();
    Optional<Axis> carrier =
        Stream.concat(
                others.stream().filter(axis -> locality.accumulates(main, axis)),
                others.stream().filter(axis -> locality.isRecurrence(dominant, axis)))
            .findFirst();
    Optional<Axis> outer =
        others.stream()
            .filter(axis -> !carrier.equals(Optional.of(axis)) && !locality.accumulates(main, axis))
            .findFirst();
    int bits =
        dominant.references().stream()
            .filter(Reference::write)
            .mapToInt(write -> write.variable().type().bits())
            .max()
            .orElse(Long.SIZE);
    int count = jam.laneBytes() * Byte.SIZE / bits;
    List<Span> rows = outer.stream().map(axis -> new Span(axis, jam.outer())).toList();
    List<Span> copies = Lists.append(rows, new Span(inner, jam.second()));
    if (carrier.isEmpty()
        || count < 2
        || locality.accumulates(main, inner)
        || !fits(copies, main)) {
      return new LoopRoles(inner, outer, List.of(), Optional.empty());
    }
    return new LoopRoles(
        inner,
        outer,
        Lists.append(rows, new Span(inner, count * jam.second())),
        Optional.of(new Lanes(carrier.get(), count)));
  }

  private static LoopRoles unrolled(
      List<Statement> main, Axis inner, List<Axis> others, Strategy strategy, Locality locality) {
    Statement dominant = main.getLast();
    Optional<Axis> outer =
        others.stream().filter(axis -> !locality.accumulates(main, axis)).findFirst();
    Optional<Axis> middle =
        others.stream().filter(axis -> !outer.equals(Optional.of(axis))).findFirst();

    Strategy.Jam factors =
        outer.isPresent() && middle.isPresent()
            ? ofTwoLoops(strategy, locality.isRecurrence(dominant, inner))
            : strategy.jam();
    List<Span> wanted = new ArrayList<>();
    outer.ifPresent(axis -> wanted.add(new Span(axis, factors.outer())));
    middle.ifPresent(axis -> wanted.add(new Span(axis, factors.second())));
    wanted.replaceAll(span ->
        new Span(
            span.axis(), Math.min(span.width(), usefulCopies(main, span.axis(), inner, locality))));
    return new LoopRoles(inner, outer, fitting(wanted, main), Optional.empty());
  }

  /** Around a recurrence every copy needs an accumulator of its own, so fewer fit. */
  private static Strategy.Jam ofTwoLoops(Strategy strategy, boolean aroundRecurrence) {
    Strategy.Jam jam = strategy.jam();
    boolean small = strategy.has(Feature.SMALL_KERNELS);
    if (aroundRecurrence) {
      return new Strategy.Jam(
          small ? jam.outer() : Math.ceilDiv(2 * jam.outer(), 3), Math.ceilDiv(jam.second(), 2));
    }
    return small ? new Strategy.Jam(Math.ceilDiv(jam.outer(), 2), jam.second()) : jam;
  }

  /** A stencil shares loads only between neighbouring copies, and each copy adds memory streams. */
  private static int usefulCopies(List<Statement> main, Axis axis, Axis inner, Locality locality) {
    if (locality.sharesOperand(main, axis, inner)
        || interleavesChains(main.getLast(), axis, inner, locality)) {
      return Integer.MAX_VALUE;
    }
    return locality.reuse(main, axis, inner) > 0 ? 2 : 1;
  }

  /** The processor can overlap recurrences that are independent, or skewed to trail each other. */
  private static boolean interleavesChains(
      Statement dominant, Axis axis, Axis inner, Locality locality) {
    return locality.advances(dominant, axis)
        && locality.isRecurrence(dominant, inner)
        && (!locality.isRecurrence(dominant, axis)
            || (inner.isSkewed(List.of(dominant)) && axis.isSkewed(List.of(dominant))));
  }

  private static List<Span> fitting(List<Span> spans, List<Statement> main) {
    List<Span> unrolled = spans.stream().filter(span -> span.width() > 1).toList();
    return unrolled.isEmpty() || fits(unrolled, main)
        ? unrolled
        : fitting(
            unrolled.stream().map(span -> new Span(span.axis(), span.width() / 2)).toList(), main);
  }

  private static boolean fits(List<Span> spans, List<Statement> main) {
    List<Node> body = Statement.bodies(main);
    long size = Uses.subexpressions(body).count();
    long copies = spans.stream().mapToLong(Span::width).reduce(1, (a, b) -> a * b);
    return Uses.loops(body).findAny().isEmpty() && size * copies <= LARGEST_KERNEL;
  }

  /** The unroll factor of {@code axis}. */
  int factor(Axis axis) {
    return jammed.stream()
        .filter(span -> span.axis().equals(axis))
        .mapToInt(Span::width)
        .findFirst()
        .orElse(1);
  }

  /** Whether {@code axis} is part of the kernel, or else a plain loop around it. */
  boolean isInKernel(Axis axis) {
    return axis.equals(inner)
        || jammed.stream().anyMatch(span -> span.axis().equals(axis))
        || lanes.filter(found -> found.carrier().equals(axis)).isPresent();
  }
}
