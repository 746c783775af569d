package dev.afina.frontend.fortran.read;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.Optional;

/** An integer expression as {@code base + constant}. */
record Offset(Optional<Expr> base, long constant) {
  static Offset of(Expr expression) {
    return switch (expression) {
      case Expr.IntegerLiteral(long value, _) -> new Offset(Optional.empty(), value);
      case Expr.Binary(Operator operator, Expr left, Expr.IntegerLiteral(long value, _), _)
          when operator == Operator.ADD || operator == Operator.SUBTRACT -> {
        Offset inner = of(left);
        yield new Offset(inner.base, inner.constant + (operator == Operator.ADD ? value : -value));
      }
      default -> new Offset(Optional.of(expression), 0);
    };
  }

  /** By how much this exceeds {@code other}, if that is a constant. */
  Optional<Long> beyond(Offset other) {
    return Optional.of(constant - other.constant).filter(_ -> base.equals(other.base));
  }

  /** This sum as an expression of {@code type}. */
  Expr as(Type type) {
    if (base.isEmpty() || constant == 0) {
      return base.orElseGet(() -> new Expr.IntegerLiteral(constant, type));
    }
    return new Expr.Binary(
        constant > 0 ? Operator.ADD : Operator.SUBTRACT,
        base.get(),
        new Expr.IntegerLiteral(Math.abs(constant), type),
        base.get().type());
  }
}
