package dev.afina.frontend.c.write;

import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import java.util.Comparator;
import java.util.List;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionList;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;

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

  /** The tightest precedence that any of {@code uses} needs; the tightest of all if none. */
  static Precedence neededAt(List<IASTExpression> uses) {
    return uses.stream().map(Precedence::neededAt).max(Comparator.naturalOrder()).orElse(PRIMARY);
  }

  /** The loosest expression that needs no parentheses where {@code node} stands. */
  static Precedence neededAt(IASTExpression node) {
    return switch (node.getParent()) {
      case IASTArraySubscriptExpression element ->
          element.getArrayExpression().equals(node) ? PRIMARY : CHOICE;
      case IASTFunctionCallExpression _, IASTExpressionList _ -> CHOICE;
      case IASTUnaryExpression unary -> Syntax.isParenthesized(unary) ? CHOICE : PRIMARY;
      case IASTConditionalExpression _ -> EQUALITY;
      case IASTBinaryExpression binary when Syntax.target(binary).isPresent() -> CHOICE;
      case IASTBinaryExpression binary ->
          switch (binary.getOperator()) {
            case IASTBinaryExpression.op_plus, IASTBinaryExpression.op_minus ->
                binary.getOperand1().equals(node) ? SUM : PRODUCT;
            case IASTBinaryExpression.op_lessThan,
                IASTBinaryExpression.op_lessEqual,
                IASTBinaryExpression.op_greaterThan,
                IASTBinaryExpression.op_greaterEqual,
                IASTBinaryExpression.op_equals,
                IASTBinaryExpression.op_notequals ->
                SUM;
            case IASTBinaryExpression.op_logicalAnd, IASTBinaryExpression.op_logicalOr -> EQUALITY;
            default -> PREFIX;
          };
      case IASTExpression _ -> PRIMARY;
      default -> CHOICE;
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
