package dev.afina.source.c.read;

import dev.afina.nest.Expr;
import dev.afina.nest.Type;
import dev.afina.source.c.parse.CObjection;
import dev.afina.source.c.parse.Syntax;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.cdt.core.dom.ast.IASTBinaryExpression;
import org.eclipse.cdt.core.dom.ast.IASTConditionalExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTReturnStatement;
import org.eclipse.cdt.core.dom.ast.IBinding;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.eclipse.cdt.core.dom.ast.IParameter;
import org.eclipse.cdt.core.dom.ast.IProblemBinding;

/** Reads calls of pure functions, and refuses all others. */
final class CallReader {
  private static final Pattern CLASSIFICATION =
      Pattern.compile("__builtin_(is[a-z_]+|signbit[fl]?)");

  private final NestScope scope;
  private final Function<IASTExpression, Expr> operand;

  CallReader(NestScope scope, Function<IASTExpression, Expr> operand) {
    this.scope = scope;
    this.operand = operand;
  }

  Expr read(IASTFunctionCallExpression call) {
    IFunction function = pureCallee(call);
    List<Expr> arguments =
        Arrays.stream(call.getArguments())
            .map(argument -> {
              if (argument instanceof IASTExpression expression) {
                return operand.apply(expression);
              }
              throw scope.refuse(CObjection.UNSUPPORTED, call);
            })
            .toList();
    String name = function.getName();
    Type type =
        CLASSIFICATION.matcher(name).matches()
            ? Type.INT
            : scope
                .types()
                .of(function.getType().getReturnType(), function)
                .orElseThrow(() -> scope.refuse(CObjection.UNSUPPORTED, call));
    return extremum(function, arguments, type)
        .<Expr>map(meaning ->
            new Expr.Macro(
                new Expr.Parenthesized(meaning), List.of(name + "(", ", ", ")"), arguments))
        .orElseGet(() -> new Expr.Call(name, arguments, type));
  }

  /** Throws a refusal unless {@code call} is of a pure function. */
  IFunction pureCallee(IASTFunctionCallExpression call) {
    IASTExpression callee = call.getFunctionNameExpression();
    IBinding binding = Syntax.named(callee).orElse(null);
    if (binding instanceof IFunction function && !(binding instanceof IProblemBinding)) {
      if (scope.facts().functions().isPure(function)) {
        return function;
      }
      if (scope.facts().declarations().of(function).isEmpty()
          && !function.getName().startsWith("__builtin_")) {
        throw scope.file().unknown(call, function.getName());
      }
    }
    throw scope.refuse(CObjection.IMPURE_CALL, callee);
  }

  /** The meaning of a call of a helper such as {@code int min(int a, int b)}. */
  private Optional<Expr> extremum(IFunction function, List<Expr> arguments, Type type) {
    IParameter[] parameters = function.getParameters();
    if (!type.isInteger()
        || arguments.size() != 2
        || parameters.length != 2
        || !Arithmetic.common(arguments.get(0).type(), arguments.get(1).type()).sameValuesAs(type)
        || !Arrays.stream(parameters)
            .allMatch(parameter ->
                scope.types().of(parameter.getType()).filter(type::sameValuesAs).isPresent())
        || !(returned(function).orElse(null) instanceof IASTConditionalExpression choice)
        || !(Syntax.bare(choice.getLogicalConditionExpression())
            instanceof IASTBinaryExpression test)) {
      return Optional.empty();
    }
    List<Expr> operands =
        Stream.of(
                test.getOperand1(),
                test.getOperand2(),
                choice.getPositiveResultExpression(),
                choice.getNegativeResultExpression())
            .map(part -> Syntax.named(part).map(List.of(parameters)::indexOf).orElse(-1))
            .filter(index -> index >= 0)
            .map(arguments::get)
            .toList();
    if (operands.size() < 4 || !operands.containsAll(arguments)) {
      return Optional.empty();
    }
    return Arithmetic.operatorOf(test)
        .map(operator -> Arithmetic.binary(operator, operands.get(0), operands.get(1)))
        .map(condition -> Arithmetic.choice(condition, operands.get(2), operands.get(3)))
        .filter(Expr.Binary.class::isInstance);
  }

  /** The value of a function whose body is one return statement. */
  private Optional<IASTExpression> returned(IFunction function) {
    return scope
        .facts()
        .functions()
        .definitionOf(function)
        .map(definition -> definition.getBody().getChildren())
        .filter(body -> body.length == 1 && body[0] instanceof IASTReturnStatement)
        .map(body -> ((IASTReturnStatement) body[0]).getReturnValue())
        .map(Syntax::bare);
  }
}
