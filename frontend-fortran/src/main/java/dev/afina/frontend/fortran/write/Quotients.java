package dev.afina.frontend.fortran.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import java.util.Optional;

/** Avoids gfortran's warning about a division of integer constants that leaves a remainder. */
final class Quotients {
  private Quotients() {}

  /** {@code n / 3} as {@code (n - mod(n, 3)) / 3} where it would warn; else {@code binary}. */
  static Expr.Binary withoutWarning(Expr.Binary binary) {
    if (binary.operator() != Operator.DIVIDE) {
      return binary;
    }
    Type type = binary.type();
    Expr remainder = new Expr.Binary(Operator.REMAINDER, binary.left(), binary.right(), type);
    if (value(remainder).orElse(0L) == 0) {
      return binary;
    }
    Expr multiple = new Expr.Binary(Operator.SUBTRACT, binary.left(), remainder, type);
    return new Expr.Binary(Operator.DIVIDE, multiple, binary.right(), type);
  }

  private static Optional<Long> value(Expr expression) {
    if (!expression.type().isInteger()) {
      return Optional.empty();
    }
    return switch (expression.bare()) {
      case Expr.IntegerLiteral literal -> Optional.of(literal.value());
      case Expr.Access access -> access.variable().value().stream().boxed().findFirst();
      case Expr.Cast cast -> value(cast.operand());
      case Expr.Unary unary when unary.operator() == Expr.Prefix.NEGATE ->
          value(unary.operand()).map(size -> -size);
      case Expr.Binary binary ->
          value(binary.left())
              .flatMap(left ->
                  value(binary.right()).flatMap(right -> apply(binary.operator(), left, right)));
      default -> Optional.empty();
    };
  }

  private static Optional<Long> apply(Operator operator, long left, long right) {
    return switch (operator) {
      case ADD -> Optional.of(left + right);
      case SUBTRACT -> Optional.of(left - right);
      case MULTIPLY -> Optional.of(left * right);
      case DIVIDE -> right == 0 ? Optional.empty() : Optional.of(left / right);
      case REMAINDER -> right == 0 ? Optional.empty() : Optional.of(left % right);
      case MIN -> Optional.of(Math.min(left, right));
      case MAX -> Optional.of(Math.max(left, right));
      default -> Optional.empty();
    };
  }
}
