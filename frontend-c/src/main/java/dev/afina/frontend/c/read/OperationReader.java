package dev.afina.frontend.c.read;

import dev.afina.frontend.Subexpressions;
import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Operator;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTArraySubscriptExpression;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTDeclarator;
import org.eclipse.cdt.core.dom.ast.IASTEqualsInitializer;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFieldReference;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTLiteralExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTStatement;
import org.eclipse.cdt.core.dom.ast.IASTUnaryExpression;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IVariable;
import org.eclipse.cdt.core.dom.ast.gnu.IGNUASTCompoundStatementExpression;

/** Translates the outermost operation of an expression, even if it comes from a macro. */
record OperationReader(
    NestScope scope,
    Variables variables,
    Map<IVariable, Address> localPointers,
    Function<IASTExpression, Expr> operand) {

  private static final int LARGEST_VALUE = 400;

  Expr read(IASTExpression node) {
    if (Syntax.target(node).isPresent()) {
      throw scope.refuse(MissedReason.SIDE_EFFECT, node);
    }
    return switch (node) {
      case IASTLiteralExpression _ -> literal(node);
      case IASTIdExpression _, IASTArraySubscriptExpression _, IASTFieldReference _ -> access(node);
      case IASTUnaryExpression unary -> unary(unary);
      case IASTBinaryExpression binary -> binary(binary);
      case IASTConditionalExpression choice when choice.getPositiveResultExpression() != null ->
          Arithmetic.choice(
              truth(choice.getLogicalConditionExpression()),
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
      case IASTFunctionCallExpression call -> called(call);
      case IGNUASTCompoundStatementExpression block -> valueOf(block);
      default -> throw unsupported(node);
    };
  }

  /** A statement expression that only names some numbers, and then computes with them. */
  private Expr valueOf(IGNUASTCompoundStatementExpression block) {
    List<IASTStatement> statements = List.of(block.getCompoundStatement().getStatements());
    if (statements.isEmpty() || !(statements.getLast() instanceof IASTExpressionStatement last)) {
      throw unsupported(block);
    }
    Expr value = operand.apply(last.getExpression());
    for (IASTStatement statement : statements.subList(0, statements.size() - 1).reversed()) {
      List<IASTDeclarator> declarators = Syntax.declaratorsIn(statement);
      if (declarators.isEmpty()) {
        throw unsupported(block);
      }
      for (IASTDeclarator declarator : declarators.reversed()) {
        if (!(declarator.getName().resolveBinding() instanceof IVariable local)
            || local.isStatic()
            || !CTypes.isNumber(local.getType())
            || !(declarator.getInitializer() instanceof IASTEqualsInitializer equals)
            || !(equals.getInitializerClause() instanceof IASTExpression initial)) {
          throw unsupported(block);
        }
        Variable named = variables.access(new Place.Named(local), block).variable();
        value =
            Rewrite.replace(
                Rewrite.plain(value),
                named,
                Arithmetic.converted(operand.apply(initial), named.type()));
        if (Uses.mentions(value, named) || Subexpressions.exceed(value, LARGEST_VALUE)) {
          throw unsupported(block);
        }
      }
    }
    return value;
  }

  private Expr called(IASTFunctionCallExpression call) {
    CallReader calls = new CallReader(scope, variables, operand);
    return scope.facts().functions().isPure(call)
        ? calls.read(call)
        : new AccessorReader(scope, variables, localPointers, operand, call)
            .value()
            .orElseGet(() -> calls.read(call));
  }

  /** An operand that is only compared with zero, and so may be a pointer. */
  Expr truth(IASTExpression node) {
    return isPointer(node) ? variables.nonNull(places().place(node), node) : operand.apply(node);
  }

  /** Needs a special case, since CDT gives {@code !p} the type of p. */
  private static boolean isPointer(IASTExpression node) {
    return (CTypes.isPointer(node.getExpressionType())
            && !Syntax.isUnary(Syntax.bare(node), IASTUnaryExpression.op_not))
        || (CTypes.isArray(node.getExpressionType())
            && Syntax.named(node).orElse(null) instanceof IParameter);
  }

  private static boolean isNull(IASTExpression node) {
    return Syntax.bare(node) instanceof IASTCastExpression cast
        ? isNull(cast.getOperand())
        : Syntax.bare(node) instanceof IASTLiteralExpression literal
            && literal.toString().equals("0");
  }

  private Expr binary(IASTBinaryExpression node) {
    Operator operator = Arithmetic.operatorOf(node).orElseThrow(() -> unsupported(node));
    IASTExpression left = node.getOperand1();
    IASTExpression right = node.getOperand2();
    if (operator == Operator.AND || operator == Operator.OR) {
      return Arithmetic.binary(operator, truth(left), truth(right));
    }
    if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
      IASTExpression other = isNull(left) ? right : left;
      if ((isNull(left) || isNull(right)) && isPointer(other)) {
        return Arithmetic.binary(operator, truth(other), new Expr.IntegerLiteral(0, Type.INT));
      }
    }
    return Arithmetic.binary(operator, operand.apply(left), operand.apply(right));
  }

  private Expr access(IASTExpression node) {
    return variables.access(places().place(node), node);
  }

  private PlaceReader places() {
    return new PlaceReader(scope, localPointers, operand);
  }

  private Expr literal(IASTExpression node) {
    Expansion expansion = scope.expansion();
    Expr literal =
        Literals.read(node.toString(), scope.file().compiler().bitsOf("LONG"))
            .orElseThrow(() -> unsupported(node));
    if (!expansion.agreesOn(node)) {
      throw scope.refuse(MissedReason.UNTRACED_MACRO, node);
    }
    Optional<String> macro = expansion.constantAt(expansion.spanOf(node).first());
    if (macro.isPresent()) {
      throw MissedReason.LOOSE_MACRO.at(scope.origin(node), macro.get());
    }
    return literal;
  }

  private Expr unary(IASTUnaryExpression node) {
    return switch (node.getOperator()) {
      case IASTUnaryExpression.op_star -> access(node);
      case IASTUnaryExpression.op_bracketedPrimary, IASTUnaryExpression.op_plus ->
          operand.apply(node.getOperand());
      case IASTUnaryExpression.op_not ->
          new Expr.Unary(Expr.Prefix.NOT, truth(node.getOperand()), Type.BOOLEAN);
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
    return scope.refuse(MissedReason.UNSUPPORTED, node);
  }
}
