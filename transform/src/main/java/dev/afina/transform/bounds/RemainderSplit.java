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
public record RemainderSplit(LoopRange range, int factor, Surroundings surroundings) {
  private static final int LONGEST_REPEATED_BOUND = 9;

  /** Whether the larger step fits the counter's type. */
  public boolean isPossible() {
    return IntegerExprs.holds(range.type(), factor * Math.abs(range.literalStep().orElse(1)))
        && (range.type().bits() >= Integer.SIZE || range.literalStep().isPresent());
  }

  /**
   * The two loops.
   *
   * @param group the work of {@code factor} iterations
   * @param rest the work of one
   * @param live whether later code reads the counter
   */
  public List<Node> into(List<Node> group, List<Node> rest, boolean live, NameGenerator names) {
    Loop loop = range.loop();
    Expr cut = range.afterGroups(factor);
    boolean someRemain = !(cut instanceof IntegerLiteral && cut.equals(range.exit()));
    List<Node> nodes = new ArrayList<>();
    // The cut may read the counter, which the first loop changes, so it is saved first.
    if (cut.walk().count() > LONGEST_REPEATED_BOUND || Uses.mentions(cut, loop.counter())) {
      Variable name = names.variable(loop.counter(), "rest", range.type(), Shape.SCALAR);
      nodes.add(Build.declare(name, cut));
      cut = Access.of(name);
    }
    nodes.addAll(inGroups(cut, group));
    if (someRemain) {
      nodes.add(loop.withRange(cut, loop.bound(), loop.limit(), loop.step()).withBody(rest));
    }
    return countsFromStart() && !live ? nodes : range.whenEntered(nodes, live);
  }

  /** If so, the cut is {@code n - n % factor}, which leaves both loops empty for a negative n. */
  private boolean countsFromStart() {
    return range.literalStep().equals(OptionalLong.of(1))
        && range.from().equals(IntegerExprs.number(range.isStrict() ? 0 : 1))
        && range.type().bits() >= range.to().type().bits();
  }

  private List<Node> inGroups(Expr cut, List<Node> group) {
    Loop loop = range.loop().withBody(group);
    Expr step = range.stepTimes(factor);
    List<Node> whole =
        List.of(
            range.direction() == 0
                ? loop.withRange(loop.first(), Bound.BY_STEP, range.advanced(cut, -1), step)
                : loop.withRange(
                    loop.first(), range.direction() > 0 ? Bound.BELOW : Bound.ABOVE, cut, step));
    // Fortran computes the step, and a limit that includes the last value, even for an empty loop.
    boolean safe =
        surroundings.retestsBounds()
            || range.direction() > 0
            || (range.direction() < 0 && range.to() instanceof IntegerLiteral);
    return safe
        ? whole
        : Build.when(IntegerExprs.test(Operator.NOT_EQUAL, cut, range.first()), whole);
  }
}
