package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;

/** Data-flow questions about a list of nodes. */
public final class Flow {
  private Flow() {}

  /** Whether {@code nodes} may read the value that {@code variable} had before them. */
  public static boolean readFirst(List<Node> nodes, Variable variable) {
    for (Node node : nodes) {
      boolean reads =
          switch (node) {
            case Assign assign when assign.written().equals(Access.of(variable)) ->
                assign.update().isPresent() || Uses.mentions(assign.value(), variable);
            case If guard ->
                Uses.mentions(guard.condition(), variable)
                    || readFirst(guard.whenTrue(), variable)
                    || readFirst(guard.whenFalse(), variable);
            case Loop loop when loop.counter().equals(variable) -> mentionsItself(loop, variable);
            default -> mentionsItself(node, variable) || readFirst(node.children(), variable);
          };
      if (reads || alwaysAssigns(List.of(node), variable)) {
        return reads;
      }
    }
    return false;
  }

  /** Whether each run of {@code nodes} that comes to their end has assigned {@code variable}. */
  public static boolean alwaysAssigns(List<Node> nodes, Variable variable) {
    return nodes.stream()
        .anyMatch(node ->
            switch (node) {
              case Assign assign -> assign.written().equals(Access.of(variable));
              case Declare declare -> declare.variable().equals(variable);
              case Loop loop -> loop.counter().equals(variable);
              case Block block -> alwaysAssigns(block.body(), variable);
              case If guard ->
                  alwaysAssigns(guard.whenTrue(), variable)
                      && alwaysAssigns(guard.whenFalse(), variable);
              default -> false;
            });
  }

  /** Whether only loops assign {@code variable}, and only their own bodies read it. */
  public static boolean isOnlyACounter(List<Node> nodes, Variable variable) {
    return nodes.stream()
        .allMatch(node ->
            !mentionsItself(node, variable)
                && ((node instanceof Loop loop && loop.counter().equals(variable))
                    ? !Uses.modified(loop.body()).contains(variable)
                    : isOnlyACounter(node.children(), variable)));
  }

  /** Whether {@code node} may go on to the next iteration of the loop around it. */
  public static boolean mayContinue(Node node) {
    return node instanceof Continue
        || (!(node instanceof Loop) && node.children().stream().anyMatch(Flow::mayContinue));
  }

  /** Whether {@code expr} is safe to evaluate speculatively: it cannot trap. */
  public static boolean cannotFail(Expr expr) {
    return expr.walk()
        .allMatch(part ->
            switch (part) {
              case Access(Variable variable, List<Expr> subscripts) ->
                  subscripts.isEmpty() && variable.home() != Variable.Home.REACHED;
              case Binary binary when binary.is(Operator.DIVIDE, Operator.REMAINDER) ->
                  isPositive(binary.right().bare());
              case Call _ -> false;
              default -> true;
            });
  }

  /** Whether {@code part} is integer arithmetic on variables that can overflow. */
  public static boolean mayOverflow(Expr part) {
    boolean grows =
        switch (part) {
          case Binary binary -> binary.is(Operator.ADD, Operator.SUBTRACT, Operator.MULTIPLY);
          case Expr.Unary unary -> unary.operator() == Expr.Prefix.NEGATE;
          default -> false;
        };
    return grows && part.type().isInteger() && !Uses.isConstant(part);
  }

  private static boolean isPositive(Expr expr) {
    return (expr instanceof IntegerLiteral literal && literal.value() > 0)
        || (expr instanceof Binary binary && binary.is(Operator.MAX) && isPositive(binary.right()));
  }

  private static boolean mentionsItself(Node node, Variable variable) {
    return node.expressions().stream().anyMatch(expr -> Uses.mentions(expr, variable))
        || (node instanceof Opaque opaque && opaque.effects().reads().contains(variable));
  }

  /**
   * The {@code live} scalars, and those that {@code node} changes and the {@code rest} may read.
   */
  public static Set<Variable> liveBefore(List<Node> rest, Node node, Set<Variable> live) {
    Set<Variable> all = Uses.changed(List.of(node));
    all.removeIf(variable -> variable.rank() > 0 || !readFirst(rest, variable));
    all.addAll(live);
    return all;
  }

  /** The scalars that are live after the node at {@code at}; plain statements get {@code live}. */
  public static Set<Variable> liveAfter(List<Node> nodes, int at, Set<Variable> live) {
    Node node = nodes.get(at);
    return node.depth() == 0 ? live : liveBefore(nodes.subList(at + 1, nodes.size()), node, live);
  }
}
