package dev.afina.source.c.write;

import dev.afina.nest.Expr;
import dev.afina.nest.Operator;

/** How tightly C's operators bind, loosest first. */
enum Precedence {
  CHOICE,
  OR,
  AND,
  BIT_OR,
  BIT_XOR,
  BIT_AND,
  EQUALITY,
  ORDER,
  SHIFT,
  SUM,
  PRODUCT,
  PREFIX,
  PRIMARY;

  static Precedence of(Expr expression) {
    return switch (expression) {
      case Expr.Binary binary -> of(binary.operator());
      case Expr.Conditional _ -> CHOICE;
      case Expr.Disjoint _ -> OR;
      case Expr.Unary _, Expr.Cast _ -> PREFIX;
      case Expr.IntegerLiteral literal -> literal.value() < 0 ? PREFIX : PRIMARY;
      case Expr.Literal literal -> literal.text().startsWith("-") ? PREFIX : PRIMARY;
      case Expr.Macro macro -> of(macro.meaning());
      case Expr.BooleanLiteral _, Expr.Access _, Expr.Call _, Expr.Parenthesized _ -> PRIMARY;
    };
  }

  static Precedence of(Operator operator) {
    return switch (operator) {
      case MIN, MAX -> CHOICE;
      case OR -> OR;
      case AND -> AND;
      case BIT_OR -> BIT_OR;
      case BIT_XOR -> BIT_XOR;
      case BIT_AND -> BIT_AND;
      case EQUAL, NOT_EQUAL, EQUIVALENT, NOT_EQUIVALENT -> EQUALITY;
      case LESS, LESS_EQUAL, GREATER, GREATER_EQUAL -> ORDER;
      case SHIFT_LEFT, SHIFT_RIGHT -> SHIFT;
      case ADD, SUBTRACT -> SUM;
      case MULTIPLY, DIVIDE, REMAINDER -> PRODUCT;
      case POWER -> PRIMARY;
    };
  }

  /** The loosest operand that needs no parentheses, neither for the grammar nor for -Wall. */
  Precedence operand() {
    return switch (this) {
      case CHOICE -> OR;
      case OR, AND -> EQUALITY;
      case EQUALITY, ORDER -> SHIFT;
      case SUM -> PRODUCT;
      case BIT_OR, BIT_XOR, BIT_AND, SHIFT, PRODUCT, PREFIX -> PREFIX;
      case PRIMARY -> PRIMARY;
    };
  }

  /** Whether {@code a op b op c} is written for {@code (a op b) op c}. */
  boolean chains() {
    return this != EQUALITY && this != ORDER;
  }
}
