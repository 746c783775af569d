package dev.afina.speculate.model;

import dev.afina.bytecode.lift.Operators;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.transform.bounds.LinearExpr;
import java.util.List;
import java.util.Optional;

/** Makes the expressions of the routines that test and measure a chunk. */
final class Exprs {
  private Exprs() {}

  static Expr integer(long value) {
    return new Expr.IntegerLiteral(value, Type.INT);
  }

  static Expr real(double value) {
    return new Expr.Literal(Double.toString(value), Type.DOUBLE);
  }

  static Expr inInts(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, Type.INT);
  }

  static Expr inReals(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, Type.DOUBLE);
  }

  static Expr test(Operator relation, Expr left, Expr right) {
    return new Expr.Binary(relation, left, right, Type.BOOLEAN);
  }

  static Node store(Expr target, Expr value) {
    return new Node.Assign(target, Optional.empty(), value, Origin.GENERATED);
  }

  static Expr pinned(Expr value) {
    return new Expr.Call(Operators.PINNED, List.of(value), value.type());
  }

  /** {@code left - right} in ints, without the parts that cancel. */
  static Expr difference(Expr left, Expr right) {
    Expr plain = LinearExpr.of(left).minus(LinearExpr.of(right)).toExpr();
    return plain.type().equals(Type.INT) ? plain : new Expr.Cast(plain, Type.INT);
  }
}
