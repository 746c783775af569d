package dev.afina.frontend.c.read;

import dev.afina.frontend.c.names.CTypes;
import dev.afina.frontend.c.parse.NewerSyntax;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.eclipse.cdt.core.dom.ast.IASTCastExpression;
import org.eclipse.cdt.core.dom.ast.IASTExpression;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;
import org.eclipse.cdt.core.dom.ast.IFunction;
import org.jspecify.annotations.Nullable;

/** Reads calls of pure functions, and refuses all others. */
record CallReader(NestScope scope, Variables variables, Function<IASTExpression, Expr> operand) {
  private static final Pattern CLASSIFICATION =
      Pattern.compile("__builtin_(is[a-z_]+|signbit[fl]?)");

  Expr read(IASTFunctionCallExpression call) {
    IFunction function =
        selected(call).map(chosen -> requirePure(chosen, call)).orElseGet(() -> pureCallee(call));
    List<Expr> arguments =
        Arrays.stream(call.getArguments())
            .map(argument -> {
              if (argument instanceof IASTExpression expression) {
                return operand.apply(expression);
              }
              throw scope.refuse(MissedReason.UNSUPPORTED, call);
            })
            .toList();
    String name = function.getName();
    Type type =
        CLASSIFICATION.matcher(name).matches()
            ? Type.INT
            : scope
                .types()
                .of(function.getType().getReturnType(), function)
                .orElseThrow(() -> scope.refuse(MissedReason.UNSUPPORTED, call));
    return index(call, arguments)
        .<Expr>map(meaning ->
            new Expr.Macro(
                CallSpelling.enclosed(meaning), spelling(name, arguments.size()), arguments))
        .orElseGet(() -> new Expr.Call(name, arguments, type));
  }

  /** Throws a refusal unless {@code call} is of a pure function. */
  IFunction pureCallee(IASTFunctionCallExpression call) {
    return requirePure(Syntax.calleeOf(call).orElse(null), call);
  }

  /**
   * The function that a generic selection chooses, if {@code call} is of one whose choices are all
   * pure.
   */
  private Optional<IFunction> selected(IASTFunctionCallExpression call) {
    if (!(call.getFunctionNameExpression() instanceof IASTFunctionCallExpression selection)
        || !(selection.getFunctionNameExpression() instanceof IASTIdExpression keyword)
        || !keyword.getName().toString().equals(NewerSyntax.GENERIC)
        || !(selection.getArguments()[0] instanceof IASTExpression control)
        || !CTypes.isNumber(control.getExpressionType())) {
      return Optional.empty();
    }
    // Reading it lets a rewrite replace this copy of the macro's argument with the others.
    var _ = operand.apply(control);
    Optional<IFunction> chosen = Optional.empty();
    for (IASTNode association :
        List.of(selection.getArguments()).subList(1, selection.getArguments().length)) {
      IASTNode name =
          association instanceof IASTCastExpression typed ? typed.getOperand() : association;
      if (!(name instanceof IASTIdExpression id)
          || !(id.getName().resolveBinding() instanceof IFunction function)
          || !scope.facts().functions().isPure(function)) {
        return Optional.empty();
      }
      if (association instanceof IASTCastExpression typed
          ? CTypes.plain(typed.getExpressionType())
              .isSameType(CTypes.plain(control.getExpressionType()))
          : chosen.isEmpty()) {
        chosen = Optional.of(function);
      }
    }
    return chosen;
  }

  private IFunction requirePure(@Nullable IFunction function, IASTFunctionCallExpression call) {
    IASTExpression callee = call.getFunctionNameExpression();
    if (function != null) {
      if (scope.facts().functions().isPure(function)) {
        if (scope.facts().errno().fixesOrderOf(function, scope.code())) {
          throw scope.refuse(MissedReason.ERRNO, callee);
        }
        return function;
      }
      if (scope.declarations().of(function).isEmpty()
          && !function.getName().startsWith("__builtin_")) {
        throw scope.file().unknown(call, function.getName());
      }
    }
    throw scope.refuse(MissedReason.IMPURE_CALL, callee);
  }

  /** Whether the call returns an integer or a truth value, as subscripts, bounds and tests need. */
  boolean givesAnIndex(IASTFunctionCallExpression call) {
    return scope.types().of(call.getExpressionType()).filter(CallReader::isWhole).isPresent();
  }

  private static boolean isWhole(Type type) {
    return Arithmetic.promoted(type).isInteger();
  }

  /** The meaning of a call of a helper such as {@code idx(i, j, n)} or {@code min(a, b)}. */
  private Optional<Expr> index(IASTFunctionCallExpression call, List<Expr> arguments) {
    if (!givesAnIndex(call) || !arguments.stream().map(Expr::type).allMatch(CallReader::isWhole)) {
      return Optional.empty();
    }
    Function<IASTExpression, Expr> given =
        argument -> arguments.get(List.of(call.getArguments()).indexOf(argument));
    PlaceReader places = new PlaceReader(scope, Map.of(), operand);
    try {
      return Callee.of(call, scope)
          .map(callee -> new Inlining(scope, variables, call, callee, places, given))
          .flatMap(inlining ->
              Optional.of(inlining.result())
                  .filter(new CallSpelling(scope, variables, inlining)::canBeCalled));
    } catch (Refusal staysOpaque) {
      return Optional.empty();
    }
  }

  private static List<String> spelling(String name, int arguments) {
    if (arguments == 0) {
      return List.of(name + "()");
    }
    List<String> pieces = new ArrayList<>(Collections.nCopies(arguments + 1, ", "));
    pieces.set(0, name + "(");
    pieces.set(arguments, ")");
    return pieces;
  }
}
