package dev.afina.transform.bounds;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Shape;
import dev.afina.ir.Surroundings;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.NameGenerator;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Cuts a loop into one that takes several iterations at a time, and one for those that remain. */
public record RemainderSplit(LoopRange trip, int factor, Surroundings surroundings) {
  private static final int LONGEST_REPEATED_BOUND = 9;

  /** Whether the larger step fits the counter's type. */
  public boolean isPossible() {
    return IntegerExprs.holds(trip.type(), factor * Math.abs(trip.literalStep().orElse(1)))
        && (trip.type().bits() >= Integer.SIZE || trip.literalStep().isPresent());
  }

  /**
   * The two loops.
   *
   * @param group the work of {@code factor} iterations
   * @param rest the work of one
   * @param live whether later code reads the counter
   */
  public List<Node> into(List<Node> group, List<Node> rest, boolean live, NameGenerator names) {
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
        && trip.from().equals(IntegerExprs.number(trip.isStrict() ? 0 : 1))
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
    return safe
        ? whole
        : Build.when(IntegerExprs.test(Operator.NOT_EQUAL, cut, trip.first()), whole);
  }
}
