package dev.afina.transform.bounds;

import static dev.afina.transform.bounds.IntegerExprs.as;
import static dev.afina.transform.bounds.IntegerExprs.moved;
import static dev.afina.transform.bounds.IntegerExprs.number;
import static dev.afina.transform.bounds.IntegerExprs.plus;
import static dev.afina.transform.bounds.IntegerExprs.test;
import static dev.afina.transform.bounds.IntegerExprs.wide;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Build;
import java.util.List;
import java.util.OptionalLong;

/** The values that a loop's counter takes, provided that its bounds and its step are invariant. */
public record LoopRange(Loop loop) {

  /** Whether the counter is an integer that moves towards its limit, and does not wrap around. */
  public boolean isCounted() {
    if (!type().isInteger()
        || !loop.expressions().stream().allMatch(part -> part.type().isInteger())) {
      return false;
    }
    OptionalLong step = literalStep();
    if (step.isPresent() && Long.signum(step.getAsLong()) * direction() <= 0) {
      return false;
    }
    if (loop.bound() == Bound.BY_STEP || hasUnitStep()) {
      return true;
    }
    boolean surelyForwards =
        step.isPresent() || (stride().type().isUnsigned() && !(stride().bare() instanceof Unary));
    return type().bits() >= Integer.SIZE && (surelyForwards || !type().isUnsigned());
  }

  public Type type() {
    return loop.counter().type();
  }

  public OptionalLong literalStep() {
    return LinearExpr.of(loop.step()).value();
  }

  public boolean hasUnitStep() {
    return Math.abs(literalStep().orElse(0)) == 1;
  }

  /** 1 or -1; or 0 if only the sign of the step will tell. */
  public int direction() {
    return switch (loop.bound()) {
      case BELOW, UP_TO -> 1;
      case ABOVE, DOWN_TO -> -1;
      case BY_STEP -> Long.signum(literalStep().orElse(0));
    };
  }

  /** Whether the counter stops short of its limit. */
  public boolean isStrict() {
    return loop.bound() == Bound.BELOW || loop.bound() == Bound.ABOVE;
  }

  /** The size of the step; with its sign if the direction is unknown. */
  public Expr stride() {
    OptionalLong step = literalStep();
    if (step.isPresent()) {
      return number(Math.abs(step.getAsLong()));
    }
    return direction() < 0 ? IntegerExprs.negated(loop.step()) : loop.step();
  }

  /** The step of a loop that takes {@code steps} of this one's at once. */
  public Expr stepTimes(long steps) {
    Expr size = IntegerExprs.times(Math.abs(steps), stride());
    return (direction() < 0) == (steps < 0) ? size : IntegerExprs.negated(size);
  }

  /** The value that the counter has {@code steps} iterations after it was {@code value}. */
  public Expr advanced(Expr value, long steps) {
    int way = (direction() < 0) == (steps < 0) ? 1 : -1;
    return as(type(), moved(value, way, IntegerExprs.times(Math.abs(steps), stride())));
  }

  public Expr first() {
    return as(type(), tidy(loop.first()));
  }

  /** The first value, in the type in which it is compared. */
  public Expr from() {
    return as(comparedAs(), first());
  }

  /** The limit, in the type in which it is compared. */
  public Expr to() {
    return as(comparedAs(), tidy(loop.limit()));
  }

  private Type comparedAs() {
    return loop.bound() == Bound.BY_STEP
        ? type()
        : IntegerExprs.common(type(), loop.limit().type());
  }

  private static Expr tidy(Expr bound) {
    OptionalLong known = LinearExpr.constant(bound);
    return known.isPresent() ? number(known.getAsLong()) : bound;
  }

  /** The number of iterations, if the bounds differ by a constant and nothing wraps around. */
  public OptionalLong constantCount() {
    OptionalLong lead = LinearExpr.difference(to(), from());
    if (!isCounted() || lead.isEmpty() || literalStep().isEmpty()) {
      return OptionalLong.empty();
    }
    long span = lead.getAsLong() * direction() - (isStrict() ? 1 : 0);
    return OptionalLong.of(span < 0 ? 0 : span / Math.abs(literalStep().getAsLong()) + 1);
  }

  /** Whether the body runs at all. */
  public Expr entered() {
    OptionalLong lead = LinearExpr.difference(to(), from());
    boolean literal = from() instanceof IntegerLiteral;
    if (direction() != 0
        && lead.isPresent()
        && (literal || lead.getAsLong() == 0 || !comparedAs().isUnsigned())) {
      return new BooleanLiteral(lead.getAsLong() * direction() >= (isStrict() ? 1 : 0));
    }
    if (comparedAs().isUnsigned() && loop.bound() == Bound.UP_TO && from().equals(number(0))) {
      return new BooleanLiteral(true);
    }
    return admits(from());
  }

  /** The loop's own test, for the counter's value {@code value}. */
  public Expr admits(Expr value) {
    if (direction() != 0) {
      return ordered(value, direction(), to());
    }
    Expr up = test(Operator.AND, ordered(loop.step(), -1, number(0)), ordered(value, 1, to()));
    Expr down = test(Operator.AND, ordered(loop.step(), 1, number(0)), ordered(value, -1, to()));
    return test(Operator.OR, up, down);
  }

  /** People write {@code n > 0}, not {@code 0 < n}. */
  private Expr ordered(Expr earlier, int way, Expr later) {
    if (earlier instanceof IntegerLiteral && !(later instanceof IntegerLiteral)) {
      return ordered(later, -way, earlier);
    }
    Operator upwards = isStrict() ? Operator.LESS : Operator.LESS_EQUAL;
    Operator downwards = isStrict() ? Operator.GREATER : Operator.GREATER_EQUAL;
    return test(way > 0 ? upwards : downwards, earlier, later);
  }

  /**
   * The counter's value after the last whole group of {@code size} iterations, in a loop that is
   * entered.
   */
  public Expr afterGroups(int size) {
    Expr overshoot = plus(wide(stride()), isStrict() ? -1 : 0);
    Expr group = IntegerExprs.times(size, wide(stride()));
    Expr partial = IntegerExprs.remainder(plus(span(), overshoot), group);
    if (hasUnitStep()) {
      return as(
          type(),
          moved(moved(to(), direction(), overshoot), backwards(), as(comparedAs(), partial)));
    }
    return as(type(), moved(moved(wide(to()), direction(), overshoot), backwards(), partial));
  }

  /** The counter's value after a loop that is entered. */
  public Expr exit() {
    return afterGroups(1);
  }

  /** The counter's value in the last iteration of a loop that is entered. */
  public Expr last() {
    int gap = isStrict() ? 1 : 0;
    Expr partial = IntegerExprs.remainder(plus(span(), -gap), stride());
    return as(type(), moved(plus(to(), (long) backwards() * gap), backwards(), partial));
  }

  private int backwards() {
    return direction() < 0 ? 1 : -1;
  }

  /** How far the limit is from the first value. */
  private Expr span() {
    Expr ahead = direction() < 0 ? from() : to();
    Expr behind = direction() < 0 ? to() : from();
    boolean cannotOverflow =
        hasUnitStep()
            && (comparedAs().isUnsigned()
                || (behind instanceof IntegerLiteral literal
                    && literal.value() >= (direction() > 0 || isStrict() ? 0 : 1)));
    if (cannotOverflow) {
      return IntegerExprs.minus(ahead, behind);
    }
    return ahead instanceof IntegerLiteral
        ? IntegerExprs.minus(ahead, wide(behind))
        : IntegerExprs.minus(wide(ahead), behind);
  }

  /**
   * Runs {@code nodes} only if the body of the loop would run.
   *
   * @param live whether later code reads the counter, which even an empty loop assigns
   */
  public List<Node> whenEntered(List<Node> nodes, boolean live) {
    return Build.either(
        entered(), nodes, live ? List.of(Build.assign(loop.counter(), first())) : List.of());
  }

  /** Gives the counter the value that the loop would leave in it. */
  public List<Node> leaveExitValue() {
    return entered().equals(new BooleanLiteral(false))
        ? List.of(Build.assign(loop.counter(), first()))
        : whenEntered(List.of(Build.assign(loop.counter(), exit())), true);
  }
}
