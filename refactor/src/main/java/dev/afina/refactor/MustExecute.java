package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Conditional;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.transform.Flow;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Finds the code that always executes, which may be hoisted even if it can trap. */
final class MustExecute {
  private MustExecute() {}

  /**
   * The nodes of {@code body} whose own expressions each run of it evaluates, also in its blocks.
   */
  static List<Node> statements(List<Node> body) {
    List<Node> executed = new ArrayList<>();
    for (Node node : body) {
      if (node instanceof Opaque) {
        break;
      }
      executed.add(node);
      if (node instanceof Block block) {
        executed.addAll(statements(block.body()));
      }
      if (mayStop(node)) {
        break;
      }
    }
    return executed;
  }

  /** Whether what follows {@code node} may not be reached. A call may end the program. */
  static boolean mayStop(Node node) {
    return Flow.mayContinue(node) || node.walk().anyMatch(Opaque.class::isInstance);
  }

  /** {@code expr} with {@code change} applied to each operand that is always evaluated with it. */
  static Expr mapOperands(Expr expr, UnaryOperator<Expr> change) {
    return switch (expr) {
      case Conditional choice ->
          new Conditional(
              change.apply(choice.condition()),
              choice.whenTrue(),
              choice.whenFalse(),
              choice.type());
      case Binary(Operator operator, Expr left, Expr right, Type type)
          when operator == Operator.AND || operator == Operator.OR ->
          new Binary(operator, change.apply(left), right, type);
      case Macro _ -> expr;
      default -> expr.map(change);
    };
  }

  /** The accesses that evaluating {@code expr} always makes. */
  static Stream<Access> accesses(Expr expr) {
    Expr bare = expr.bare();
    boolean skips =
        bare instanceof Conditional
            || (bare instanceof Binary binary && binary.is(Operator.AND, Operator.OR));
    Stream<Access> inner =
        bare.operands().stream()
            .limit(skips ? 1 : Integer.MAX_VALUE)
            .flatMap(MustExecute::accesses);
    return bare instanceof Access access ? Stream.concat(inner, Stream.of(access)) : inner;
  }
}
