package dev.afina.polyhedral.model;

import dev.afina.ir.Expr;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.SourceLoop.Numbering;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Models any loop: exactly if its bounds are affine, and else with more iterations than really run.
 */
final class LoopRelaxation {
  private final AffineConverter converter;
  private final Assumptions assumptions;
  private final Aliasing aliasing;
  private final int nestDepth;
  private int loopCount;

  LoopRelaxation(
      AffineConverter converter, Assumptions assumptions, Aliasing aliasing, int nestDepth) {
    this.converter = converter;
    this.assumptions = assumptions;
    this.aliasing = aliasing;
    this.nestDepth = nestDepth;
  }

  /** The iteration space inside {@code loop}, if its bounds are affine and its step is a number. */
  Optional<IterationSpace> exactly(Loop loop, IterationSpace space) {
    if (!isCounted(loop) || new LoopRange(loop).literalStep().isEmpty()) {
      return Optional.empty();
    }
    return LoopBounds.read(loop, space, converter)
        .map(bounds -> {
          String name = "c" + loopCount++;
          Affine dimension = Affine.of(name);
          assumptions
              .ownMagnitudes()
              .define(name, bounds.first(), bounds.last(), Math.abs(bounds.step()));
          IntegerSet iterations = space.domain().and(bounds.contains(dimension));
          boolean deepest = space.loops().size() + loop.depth() == nestDepth;
          boolean certain =
              !aliasing.guarded() || (space.certain() && deepest && assumptions.enter(iterations));
          return space.inside(
              new SourceLoop(
                  name,
                  loop.counter(),
                  bounds.counter(dimension),
                  bounds.step() == -1,
                  false,
                  Numbering.SAME,
                  loop.origin()),
              iterations,
              certain);
        });
  }

  /**
   * The iteration space inside {@code loop}, as if its step were 1 or -1, within the bounds that
   * are known.
   */
  IterationSpace loosely(Loop loop, IterationSpace space) {
    String name = "c" + loopCount++;
    Affine time = Affine.of(name);
    LoopRange trip = new LoopRange(loop);
    Optional<Term> first = read(loop.first(), loop, space);
    Optional<Term> limit = read(loop.limit(), loop, space);
    Optional<Term> step =
        trip.direction() == 0
            ? read(loop.step(), loop, space)
            : Optional.of(Affine.of(trip.direction()));
    // A guard must be able to name the first and the last element that the loop touches.
    boolean bounded = first.isPresent() && limit.isPresent();
    if (!isCounted(loop) || step.isEmpty() || (aliasing.guarded() && !bounded)) {
      Variable unknown =
          Variable.scalar(-loopCount, loop.counter().name(), trip.type(), Variable.Home.NEST);
      return inside(
          space,
          new SourceLoop(name, unknown, time, false, false, Numbering.SAME, loop.origin()),
          Operation.TRUE);
    }
    UnaryOperator<Term> forwards = value -> forwards(value, step.get());
    List<Term> known = new ArrayList<>(List.of(step.get().equalTo(Affine.ZERO).negate()));
    first.map(forwards).map(time::atLeast).ifPresent(known::add);
    limit
        .map(forwards)
        .map(end -> trip.isStrict() ? time.below(end) : time.atMost(end))
        .ifPresent(known::add);
    Numbering numbering = first.isPresent() ? Numbering.SAME : Numbering.UNKNOWN;
    return inside(
        space,
        new SourceLoop(
            name, loop.counter(), forwards.apply(time), false, false, numbering, loop.origin()),
        Term.all(known));
  }

  private static Term forwards(Term value, Term step) {
    return step instanceof Affine number && number.isConstant()
        ? value.times(Long.signum(number.constant()))
        : Operation.of(Operation.Kind.SELECT, Affine.ZERO.below(step), value, value.times(-1));
  }

  private IterationSpace inside(IterationSpace space, SourceLoop loop, Term known) {
    return space.inside(loop, space.domain().and(known), !aliasing.guarded());
  }

  private Optional<Term> read(Expr part, Loop loop, IterationSpace space) {
    return converter.attempt(
        space, loop.origin(), conversion -> conversion.value(part, loop.counter().type()));
  }

  private boolean isCounted(Loop loop) {
    Set<Variable> changing = aliasing.changing(loop.body());
    return new LoopRange(loop).isCounted()
        && !changing.contains(loop.counter())
        && !Uses.mentions(loop.step(), loop.counter())
        && !Uses.mentionsAny(loop.step(), changing);
  }
}
