package dev.afina.frontend.c.read;

import dev.afina.frontend.c.macro.Expansion;
import dev.afina.frontend.c.macro.Span;
import dev.afina.frontend.c.memory.Place;
import dev.afina.frontend.c.parse.Syntax;
import dev.afina.ir.Expr;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Map;
import org.eclipse.cdt.core.dom.ast.IASTFunctionCallExpression;
import org.eclipse.cdt.core.dom.ast.IASTIdExpression;
import org.eclipse.cdt.core.dom.ast.IASTNode;

/**
 * Decides whether an inlined call can still be printed as that call. It can if rewriting its
 * arguments changes everything that a transformation may need to change.
 */
record CallSpelling(NestScope scope, Variables variables, Inlining inlining) {
  /**
   * {@code meaning} spelled as the call if that is safe, or else inlined. Both are parenthesized.
   *
   * @param given the arguments that the spelling covers: for a setter, all but the last
   */
  Expr spelled(Expr meaning, IASTFunctionCallExpression call, List<IASTNode> given) {
    Expansion expansion = scope.expansion();
    Map<IASTNode, Expr> numbers = inlining.arguments();
    List<IASTNode> all = List.of(call.getArguments());
    if (!expansion.isWrittenAs(call)
        || !all.stream().allMatch(expansion::isWrittenAs)
        || given.stream().anyMatch(argument -> !numbers.containsKey(argument) && changes(argument))
        || !canBeCalled(meaning)) {
      return new Expr.Parenthesized(meaning);
    }
    Span text = expansion.textOf(call);
    int last = given.size() < all.size() ? expansion.textOf(given.getLast()).last() : text.last();
    return new Expr.Macro(
        enclosed(meaning),
        expansion.spelling(
            new Span(text.first(), last),
            numbers.keySet().stream().map(expansion::textOf).toList()),
        List.copyOf(numbers.values()));
  }

  /** Adds parentheses that no macro's meaning has, by which the printer recognizes a call. */
  static Expr enclosed(Expr meaning) {
    Expr once = new Expr.Parenthesized(meaning);
    return meaning instanceof Expr.Access ? once : new Expr.Parenthesized(once);
  }

  /** Whether a call reads what {@code meaning} does, however the nest around it is rewritten. */
  boolean canBeCalled(Expr meaning) {
    return inlining.reads().stream().noneMatch(this::mayHaveACopy)
        && inlining.arguments().entrySet().stream()
            .allMatch(argument ->
                !changes(argument.getKey()) || isReadAsModelled(argument.getValue(), meaning));
  }

  /** Whether the callee names a scalar that the nest assigns, and so would miss a copy of it. */
  boolean readsAssignedScalar() {
    return inlining.reads().stream().anyMatch(this::isAssignedScalar);
  }

  /** Whether a rewrite may replace {@code read} with a copy, which the callee would not see. */
  private boolean mayHaveACopy(Variable read) {
    return isAssignedScalar(read)
        || inlining.arguments().values().stream()
            .anyMatch(argument -> Uses.mentions(argument, read));
  }

  private boolean isAssignedScalar(Variable read) {
    return variables.placeOf(read).orElseThrow() instanceof Place.Named named
        && scope.changes(named.base());
  }

  /** A call evaluates every argument, while its inlined meaning may skip one on some branch. */
  private static boolean isReadAsModelled(Expr argument, Expr meaning) {
    boolean readsElement = Uses.accesses(argument).anyMatch(access -> access.variable().rank() > 0);
    return meaning.walk().anyMatch(argument::equals)
        && !(readsElement && meaning.walk().anyMatch(CallSpelling::branches));
  }

  private static boolean branches(Expr part) {
    return part instanceof Expr.Conditional
        || (part instanceof Expr.Binary(Operator operator, _, _, _)
            && (operator == Operator.AND || operator == Operator.OR));
  }

  private boolean changes(IASTNode argument) {
    return Syntax.find(argument, IASTIdExpression.class).stream()
        .anyMatch(id -> scope.changes(id.getName().resolveBinding()));
  }
}
