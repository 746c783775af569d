package dev.afina.bytecode.lower;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;

/** Counts the iterations of a loop with a constant step. */
public final class TripCount {
  private TripCount() {}

  /** The expression is a long, and may be negative. */
  public static Expr of(Node.Loop loop) {
    long step = ((Expr.IntegerLiteral) loop.step()).value();
    Operator test = BodyWriter.testOf(loop);
    boolean strict = test == Operator.LESS || test == Operator.GREATER;
    Expr distance =
        step > 0
            ? inLongs(Operator.SUBTRACT, loop.limit(), loop.first())
            : inLongs(Operator.SUBTRACT, loop.first(), loop.limit());
    Expr rounded =
        inLongs(
            Operator.ADD,
            distance,
            new Expr.IntegerLiteral(Math.abs(step) - (strict ? 1 : 0), Type.LONG));
    return inLongs(Operator.DIVIDE, rounded, new Expr.IntegerLiteral(Math.abs(step), Type.LONG));
  }

  private static Expr inLongs(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, Type.LONG);
  }
}
