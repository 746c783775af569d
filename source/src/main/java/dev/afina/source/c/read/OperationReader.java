package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Refusal;
import dev.afina.nest.Type;
import dev.afina.source.c.macro.Expansion;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.Syntax;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IVariable;

/** Translates the outermost operation of an expression, whatever text it came from. */
final class OperationReader {
  private final NestScope scope;
  private final Variables variables;
  private final Map<IVariable, Address> localPointers;
  private final PlaceReader places;
  private final Function<IASTExpression, Expr> operand;

  OperationReader(
      NestScope scope,
      Variables variables,
      Map<IVariable, Address> localPointers,
      Function<IASTExpression, Expr> operand) {
    this.scope = scope;
    this.variables = variables;
    this.localPointers = localPointers;
    this.places = new PlaceReader(scope, localPointers, operand);
    this.operand = operand;
  }

  Expr read(IASTExpression node) {
    if (Syntax.target(node).isPresent()) {
      throw scope.refuse(CObjection.SIDE_EFFECT, node);
    }
    return switch (node) {
      case IASTLiteralExpression _ -> literal(node);
      case IASTIdExpression _, IASTArraySubscriptExpression _, IASTFieldReference _ -> access(node);
      case IASTUnaryExpression unary -> unary(unary);
      case IASTBinaryExpression binary ->
          Arithmetic.binary(
              Arithmetic.operatorOf(binary).orElseThrow(() -> unsupported(node)),
              operand.apply(binary.getOperand1()),
              operand.apply(binary.getOperand2()));
      case IASTConditionalExpression choice when choice.getPositiveResultExpression() != null ->
          Arithmetic.choice(
              operand.apply(choice.getLogicalConditionExpression()),
              operand.apply(choice.getPositiveResultExpression()),
              operand.apply(choice.getNegativeResultExpression()));
      case IASTCastExpression cast -> {
        Type type =
            scope
                .types()
                .of(cast.getExpressionType(), cast.getTypeId().getDeclSpecifier())
                .orElseThrow(() -> unsupported(node));
        yield new Expr.Cast(operand.apply(cast.getOperand()), type);
      }
      case IASTFunctionCallExpression call ->
          new AccessorReader(scope, variables, localPointers, operand, call)
              .element()
              .orElseGet(() -> new CallReader(scope, operand).read(call));
      default -> throw unsupported(node);
    };
  }

  private Expr access(IASTExpression node) {
    return variables.access(places.place(node), node);
  }

  private Expr literal(IASTExpression node) {
    Expansion expansion = scope.expansion();
    Expr literal =
        Literals.read(node.toString(), scope.file().compiler().bitsOf("LONG"))
            .orElseThrow(() -> unsupported(node));
    if (!expansion.agreesOn(node)) {
      throw scope.refuse(CObjection.UNTRACED_MACRO, node);
    }
    Optional<String> macro = expansion.constantAt(expansion.spanOf(node).first());
    if (macro.isPresent()) {
      throw CObjection.LOOSE_MACRO.at(scope.file().origin(node), macro.get());
    }
    return literal;
  }

  private Expr unary(IASTUnaryExpression node) {
    return switch (node.getOperator()) {
      case IASTUnaryExpression.op_star -> access(node);
      case IASTUnaryExpression.op_bracketedPrimary, IASTUnaryExpression.op_plus ->
          operand.apply(node.getOperand());
      case IASTUnaryExpression.op_not ->
          new Expr.Unary(Expr.Prefix.NOT, operand.apply(node.getOperand()), Type.BOOLEAN);
      case IASTUnaryExpression.op_minus -> promoting(Expr.Prefix.NEGATE, node);
      case IASTUnaryExpression.op_tilde -> promoting(Expr.Prefix.BIT_NOT, node);
      default -> throw unsupported(node);
    };
  }

  private Expr promoting(Expr.Prefix operator, IASTUnaryExpression node) {
    Expr value = operand.apply(node.getOperand());
    return operator == Expr.Prefix.NEGATE
            && value instanceof Expr.IntegerLiteral
            && !value.type().isUnsigned()
        ? Arithmetic.opposite(value)
        : new Expr.Unary(operator, value, Arithmetic.promoted(value.type()));
  }

  private Refusal unsupported(IASTNode node) {
    return scope.refuse(CObjection.UNSUPPORTED, node);
  }
}
