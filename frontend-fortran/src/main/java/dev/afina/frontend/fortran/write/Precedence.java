package dev.afina.frontend.fortran.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Operator;

/** How tightly an expression binds, from the loosest to the tightest. */
enum Precedence {
  EQUIVALENCE,
  OR,
  AND,
  NOT,
  COMPARISON,
  /** A unary sign has this level too, so it never follows another operator. */
  SUM,
  PRODUCT,
  POWER,
  PRIMARY;

  static Precedence of(Expr expression) {
    return switch (expression) {
      case Expr.IntegerLiteral literal when literal.value() < 0 -> SUM;
      case Expr.Literal literal when literal.text().startsWith("-") -> SUM;
      case Expr.Unary unary when unary.operator() == Expr.Prefix.NEGATE -> SUM;
      case Expr.Unary unary when unary.operator() == Expr.Prefix.NOT -> NOT;
      case Expr.Binary binary -> of(binary.operator());
      case Expr.Disjoint _ -> AND;
      default -> PRIMARY;
    };
  }

  static Precedence of(Operator operator) {
    return switch (operator) {
      case EQUIVALENT, NOT_EQUIVALENT -> EQUIVALENCE;
      case OR -> OR;
      case AND -> AND;
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL, EQUAL, NOT_EQUAL -> COMPARISON;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE -> PRODUCT;
      case POWER -> POWER;
      case REMAINDER, MIN, MAX, BIT_AND, BIT_OR, BIT_XOR, SHIFT_LEFT, SHIFT_RIGHT -> PRIMARY;
    };
  }
}
