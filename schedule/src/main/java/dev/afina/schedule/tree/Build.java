package dev.afina.schedule.tree;

import dev.afina.nest.Effects.Trait;
import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Expr.BooleanLiteral;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.Block;
import dev.afina.nest.Node.Declare;
import dev.afina.nest.Node.If;
import dev.afina.nest.Node.Opaque;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Makes the statements that Afina adds to the author's. */
public final class Build {
  private Build() {}

  public static Node assign(Variable scalar, Expr value) {
    return new Assign(Access.of(scalar), Optional.empty(), value, Origin.GENERATED);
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
