package dev.afina.schedule.bounds;

import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Expr.IntegerLiteral;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Bound;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Operator;
import dev.afina.nest.Shape;
import dev.afina.nest.Surroundings;
import dev.afina.nest.Variable;
import dev.afina.schedule.tree.Build;
import dev.afina.schedule.tree.Names;
import dev.afina.schedule.tree.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Cuts a loop into one that takes several iterations at a time, and one for those that remain. */
public record Split(Trip trip, int factor, Surroundings surroundings) {
  private static final int LONGEST_REPEATED_BOUND = 9;

  /** Whether the larger step fits the counter's type. */
  public boolean isPossible() {
    return Integers.holds(trip.type(), factor * Math.abs(trip.literalStep().orElse(1)))
        && (trip.type().bits() >= Integer.SIZE || trip.literalStep().isPresent());
  }

  /**
   * The two loops.
   *
   * @param group the work of {@code factor} iterations
   * @param rest the work of one
   * @param live whether later code reads the counter
   */
  public List<Node> into(List<Node> group, List<Node> rest, boolean live, Names names) {
    Loop loop = trip.loop();
    Expr cut = trip.afterGroups(factor);
    boolean someRemain = !(cut instanceof IntegerLiteral && cut.equals(trip.exit()));
    List<Node> nodes = new ArrayList<>();
    // Its first value may be the counter's own, which the first loop changes.
    if (cut.walk().count() > LONGEST_REPEATED_BOUND || Uses.mentions(cut, loop.counter())) {
      Variable name = names.variable(loop.counter(), "rest", trip.type(), Shape.SCALAR);
      nodes.add(Build.declare(name, cut));
      cut = Access.of(name);
    }
    nodes.addAll(inGroups(cut, group));
    if (someRemain) {
      nodes.add(loop.withRange(cut, loop.bound(), loop.limit(), loop.step()).withBody(rest));
    }
    return countsFromStart() && !live ? nodes : trip.whenEntered(nodes, live);
  }

  /** Then the cut is {@code n - n % factor}, which leaves both loops empty if n is negative. */
  private boolean countsFromStart() {
    return trip.literalStep().equals(OptionalLong.of(1))
        && trip.from().equals(Integers.number(trip.isStrict() ? 0 : 1))
        && trip.type().bits() >= trip.to().type().bits();
  }

  private List<Node> inGroups(Expr cut, List<Node> group) {
    Loop loop = trip.loop().withBody(group);
    Expr step = trip.stepTimes(factor);
    List<Node> whole =
        List.of(
            trip.direction() == 0
                ? loop.withRange(loop.first(), Bound.BY_STEP, trip.advanced(cut, -1), step)
                : loop.withRange(
                    loop.first(), trip.direction() > 0 ? Bound.BELOW : Bound.ABOVE, cut, step));
    // Fortran computes the step, and a limit that includes the last value, even for an empty loop.
    boolean safe =
        surroundings.retestsBounds()
            || trip.direction() > 0
            || (trip.direction() < 0 && trip.to() instanceof IntegerLiteral);
    return safe ? whole : Build.when(Integers.test(Operator.NOT_EQUAL, cut, trip.first()), whole);
  }
}
