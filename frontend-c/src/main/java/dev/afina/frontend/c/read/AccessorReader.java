package dev.afina.frontend.c.read;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Refusal;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpressionStatement;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTName;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IVariable;

/**
 * Inlines a call of a small getter or setter, such as {@code get(m, i, j)}. The result is an {@link
 * Expr.Macro}: the call is its spelling, and the inlined access in parentheses is its meaning.
 */
record AccessorReader(
    NestScope scope,
    Variables variables,
    Map<IVariable, Address> localPointers,
    Function<IASTExpression, Expr> operand,
    IASTFunctionCallExpression call) {
  /** The value that the call returns, if it does nothing else. */
  Optional<Expr> value() {
    return inlined((_, inlining) -> spelled(inlining.result(), inlining, arguments()));
  }

  /** The address that the call returns, if it does nothing else and uses every argument. */
  Optional<Address> address() {
    return inlined((callee, inlining) -> {
      if (!(inlining.upToLastStatement() instanceof IASTReturnStatement result)
          || result.getReturnValue() == null
          || inlining.hasCopies()
          || callee.parameters().stream().anyMatch(parameter -> uses(callee, parameter) == 0)) {
        throw inlining.refusal();
      }
      IASTExpression value = Syntax.bare(result.getReturnValue());
      return inlining.address(
          value instanceof IASTCastExpression cast && CTypes.isPointer(cast.getExpressionType())
              ? cast.getOperand()
              : value);
    });
  }

  /** The store of its last argument that the call makes, if it does nothing else. */
  Optional<Node> assignment() {
    return inlined((callee, inlining) -> {
      if (!(inlining.upToLastStatement() instanceof IASTExpressionStatement statement)
          || !(Syntax.bare(statement.getExpression()) instanceof IASTBinaryExpression store)
          || store.getOperator() != IASTBinaryExpression.op_assign
          || !(Syntax.named(store.getOperand2()).orElse(null) instanceof IParameter value)
          || callee.parameters().size() < 2
          || !value.equals(callee.parameters().getLast())
          || uses(callee, value) > 1
          || Syntax.named(store.getOperand1()).isPresent()
          || inlining.hasCopies()) {
        throw inlining.refusal();
      }
      Expr.Access element = inlining.access(store.getOperand1());
      Expr stored = inlining.arguments().remove(arguments().getLast());
      if (stored == null
          || scope.types().of(value.getType()).filter(element.type()::sameValuesAs).isEmpty()) {
        throw inlining.refusal();
      }
      Expr target = spelled(element, inlining, arguments().subList(0, arguments().size() - 1));
      return new Node.Assign(target, Optional.empty(), stored, scope.origin(call));
    });
  }

  private static long uses(Callee callee, IBinding parameter) {
    return Syntax.find(callee.body(), IASTName.class).stream()
        .filter(name -> parameter.equals(name.resolveBinding()))
        .count();
  }

  private List<IASTNode> arguments() {
    return List.of(call.getArguments());
  }

  private Expr spelled(Expr meaning, Inlining inlining, List<IASTNode> given) {
    return new CallSpelling(scope, variables, inlining).spelled(meaning, call, given);
  }

  private <T> Optional<T> inlined(BiFunction<Callee, Inlining, T> reader) {
    PlaceReader places = new PlaceReader(scope, localPointers, operand);
    Inlining inlining;
    T meaning;
    try {
      Callee callee = Callee.of(call, scope).orElse(null);
      if (callee == null) {
        return Optional.empty();
      }
      inlining = new Inlining(scope, variables, call, callee, places, operand);
      meaning = reader.apply(callee, inlining);
    } catch (Refusal notAnAccessor) {
      return Optional.empty();
    }
    // If the call is kept, it misses a private copy of the scalar. If it is inlined, it misses
    // later edits to the function.
    if (new CallSpelling(scope, variables, inlining).readsAssignedScalar()) {
      throw scope.refuse(MissedReason.HELPER_WRITTEN_OUT, call.getFunctionNameExpression());
    }
    return Optional.of(meaning);
  }
}
