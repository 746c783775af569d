package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Flow;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.List;

/**
 * Tests that a parameter such as {@code ld*k} can be computed in its own type. The original may
 * never compute it, or only in a wider type.
 */
final class OverflowChecks {
  /** Far enough from 2⁶³ that the rounding of a real does not matter. */
  private static final long LONG_LIMIT = 1L << 62;

  private OverflowChecks() {}

  /** Each test is safe once those before it have passed. The last leaves {@link #exact} safe. */
  static List<Expr> before(Expr value) {
    List<Expr> tests = new ArrayList<>();
    (fitsInLong(value) ? value.operands() : List.of(value)).forEach(part -> add(part, tests));
    return tests;
  }

  /** {@code value}, in a type in which its last operation cannot overflow. */
  static Expr exact(Expr value) {
    return fitsInLong(value) ? computedIn(Type.LONG, value) : value;
  }

  private static void add(Expr part, List<Expr> tests) {
    // Arithmetic in a macro or under a condition occurs only in parameters that the original always
    // computes.
    if (part instanceof Macro || part instanceof Expr.Conditional) {
      return;
    }
    part.operands().forEach(operand -> add(operand, tests));
    if (Flow.mayOverflow(part)) {
      Expr wide = computedIn(fitsInLong(part) ? Type.LONG : Type.DOUBLE, part);
      long limit = part.type().bits() > Integer.SIZE ? LONG_LIMIT : Integer.MAX_VALUE;
      tests.add(
          IntegerExprs.and(
              compare(Operator.GREATER_EQUAL, wide, part.type().isUnsigned() ? 0 : -limit),
              compare(Operator.LESS_EQUAL, wide, limit)));
    }
  }

  private static Expr compare(Operator operator, Expr wide, long limit) {
    Type type = limit == (int) limit ? Type.INT : Type.LONG;
    Expr number = new Expr.IntegerLiteral(limit, type);
    return IntegerExprs.test(
        operator, wide, type.equals(Type.INT) ? number : new Cast(number, wide.type()));
  }

  private static boolean fitsInLong(Expr part) {
    return Flow.mayOverflow(part)
        && !part.type().isUnsigned()
        && part.type().bits() <= Integer.SIZE;
  }

  private static Expr computedIn(Type type, Expr operation) {
    return switch (operation) {
      case Binary(Operator operator, Expr left, Expr right, _) ->
          new Binary(operator, new Cast(left, type), ExprBuilder.operandOf(type, right), type);
      case Unary unary -> new Unary(unary.operator(), new Cast(unary.operand(), type), type);
      default -> throw new IllegalArgumentException(operation.toString());
    };
  }
}
