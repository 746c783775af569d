package dev.afina.transform;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.BooleanLiteral;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the statements that Afina adds to the author's. */
public final class Build {
  private Build() {}

  public static Node assign(Variable scalar, Expr value) {
    return assign(Access.of(scalar), value);
  }

  public static Node assign(Expr target, Expr value) {
    return new Assign(target, Optional.empty(), value, Origin.GENERATED);
  }

  /** A first value that keeps a compiler from warning of an unset scalar. */
  public static Expr zero(Type type) {
    return type.kind() == Type.Kind.BOOLEAN
        ? new BooleanLiteral(false)
        : new Expr.IntegerLiteral(0, Type.INT);
  }

  /** {@code body} in the headers of {@code loops}, outermost first. */
  public static List<Node> nested(List<Node.Loop> loops, List<Node> body) {
    return loops.isEmpty()
        ? body
        : List.of(loops.getFirst().withBody(nested(loops.subList(1, loops.size()), body)));
  }

  public static Node declare(Variable scalar, Expr value) {
    return new Declare(scalar, List.of(), Optional.of(value));
  }

  public static Node declare(Variable scalar) {
    return new Declare(scalar, List.of(), Optional.empty());
  }

  public static List<Node> when(Expr condition, List<Node> nodes) {
    return either(condition, nodes, List.of());
  }

  /** A guard, unless {@code condition} is plainly true or there is nothing to run. */
  public static List<Node> either(Expr condition, List<Node> whenTrue, List<Node> whenFalse) {
    if (condition.equals(new BooleanLiteral(true)) || (whenTrue.isEmpty() && whenFalse.isEmpty())) {
      return whenTrue;
    }
    return List.of(new If(condition, whenTrue, whenFalse, Origin.GENERATED));
  }

  /** {@code nodes}, in a block if they declare a name that the code around them must not see. */
  public static List<Node> scoped(List<Node> nodes) {
    boolean declares =
        nodes.stream()
            .anyMatch(node ->
                node instanceof Declare
                    || (node instanceof Opaque opaque
                        && opaque.effects().traits().contains(Trait.DECLARES)));
    return declares ? List.of(new Block(nodes, Origin.GENERATED)) : nodes;
  }

  public static List<Node> joined(List<? extends Node> first, List<? extends Node> second) {
    return Stream.<Node>concat(first.stream(), second.stream()).toList();
  }
}
