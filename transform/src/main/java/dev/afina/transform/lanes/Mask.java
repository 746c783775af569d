package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.bounds.IntegerExprs;

/**
 * The lanes of a strip that take one branch.
 *
 * @param flag in each lane, 1 if the condition holds and else 0
 * @param sense whether the branch is that of a condition that holds
 * @param count the sum of the flags
 */
record Mask(Variable flag, boolean sense, Variable count, Strip strip) {
  private static final Expr ZERO = IntegerExprs.number(0);

  Expr isActive() {
    return IntegerExprs.test(sense ? Operator.NOT_EQUAL : Operator.EQUAL, Access.of(flag), ZERO);
  }

  /** 1 in an active lane, and else 0. */
  Expr asNumber() {
    return sense ? Access.of(flag) : IntegerExprs.minus(IntegerExprs.number(1), Access.of(flag));
  }

  /** Adds one lane's flag to the count. */
  Node counting() {
    return Build.assign(count, IntegerExprs.plus(Access.of(count), Access.of(flag)));
  }

  Expr hasAny() {
    return IntegerExprs.test(Operator.NOT_EQUAL, Access.of(count), sense ? ZERO : all());
  }

  Expr hasAll() {
    return IntegerExprs.test(Operator.EQUAL, Access.of(count), sense ? all() : ZERO);
  }

  private Expr all() {
    return IntegerExprs.as(count.type(), strip.length());
  }
}
