package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.List;
import java.util.function.BiFunction;

/**
 * Turns a condition into a number in each lane.
 *
 * @param temporary makes a scalar of which each lane has its own
 */
record FlagAssignment(boolean shortCircuits, BiFunction<String, Type, Variable> temporary) {
  /**
   * Sets {@code flag} to 1 if {@code condition} holds and else to 0, if possible without a jump.
   */
  List<Node> of(Variable flag, Expr condition) {
    if (condition.bare() instanceof Expr.Unary not && not.operator() == Expr.Prefix.NOT) {
      return Lists.append(
          of(flag, not.operand()),
          Build.assign(flag, IntegerExprs.minus(IntegerExprs.number(1), Access.of(flag))));
    }
    if (condition.bare() instanceof Binary both
        && both.is(Operator.AND, Operator.OR)
        && Uses.hiddenVariables(List.of(Build.assign(flag, condition))).isEmpty()
        && mayBeTestedAnyway(both.right())) {
      Variable second = temporary.apply("also", flag.type());
      Expr joined =
          IntegerExprs.combine(
              both.is(Operator.AND) ? Operator.MIN : Operator.MAX,
              Access.of(flag),
              Access.of(second));
      return Lists.append(
          Build.joined(of(flag, both.left()), of(second, both.right())),
          Build.assign(flag, joined));
    }
    return Build.joined(
        List.of(Build.assign(flag, IntegerExprs.number(0))),
        Build.when(condition, List.of(Build.assign(flag, IntegerExprs.number(1)))));
  }

  /** C compares reals only where it is told to, since a NaN would raise an exception. */
  private boolean mayBeTestedAnyway(Expr test) {
    return Flow.cannotFail(test)
        && test.walk()
            .noneMatch(part ->
                part instanceof Binary binary
                    && (binary.type().rounds()
                        || Flow.mayOverflow(binary)
                        || (shortCircuits
                            && binary.operands().stream()
                                .anyMatch(operand -> operand.type().rounds()))));
  }
}
