package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.OptionalInt;

/**
 * Orders the subscripts along one line of an array, each of which is near one of its two ends. It
 * gives them positions as if the line were long, and says how long it must be for that.
 */
final class LineScale {
  private static final int REACH = 32;
  private static final int LOW = 2 * REACH;
  private static final int HIGH = 6 * REACH;

  private final Expr low;
  private final Expr high;
  private int lastLow = LOW;
  private int firstHigh = HIGH;

  LineScale(Expr low, Expr high) {
    this.low = low;
    this.high = high;
  }

  /** Empty if {@code subscript} is near neither end. */
  OptionalInt positionOf(Expr subscript) {
    long fromLow = LinearExpr.difference(subscript, low).orElse(Integer.MAX_VALUE);
    long fromHigh = LinearExpr.difference(subscript, high).orElse(Integer.MAX_VALUE);
    if (Math.min(Math.abs(fromLow), Math.abs(fromHigh)) > REACH) {
      return OptionalInt.empty();
    }
    if (Math.abs(fromLow) <= Math.abs(fromHigh)) {
      lastLow = Math.max(lastLow, LOW + (int) fromLow);
      return OptionalInt.of(LOW + (int) fromLow);
    }
    firstHigh = Math.min(firstHigh, HIGH + (int) fromHigh);
    return OptionalInt.of(HIGH + (int) fromHigh);
  }

  Expr subscriptAt(int position) {
    return position < (LOW + HIGH) / 2
        ? IntegerExprs.plus(low, position - LOW)
        : IntegerExprs.plus(high, position - HIGH);
  }

  /** Whether {@link #isLongEnough} puts {@code position} in order with the others. */
  boolean isOrdered(int position) {
    return position <= lastLow || position >= firstHigh;
  }

  /** Holds if the subscripts so far are in the order of their positions. */
  Expr isLongEnough() {
    return IntegerExprs.test(Operator.LESS, subscriptAt(lastLow), subscriptAt(firstHigh));
  }
}
