package dev.afina.transform;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;

/** Lets any statements in a row stand where a nest's loops are expected. */
public final class Regions {
  private static final Expr ONE = new Expr.IntegerLiteral(1, Type.INT);

  private Regions() {}

  /** {@code nodes} if they are loops; or else one loop on {@code once} that runs them one time. */
  public static List<Loop> asLoops(List<Node> nodes, Variable once) {
    if (!nodes.isEmpty() && nodes.stream().allMatch(Loop.class::isInstance)) {
      return nodes.stream().map(Loop.class::cast).toList();
    }
    return List.of(
        once(nodes, once, nodes.stream().map(Node::origin).findFirst().orElse(Origin.GENERATED)));
  }

  /** A loop on {@code counter}, which is at home in the nest, that runs {@code nodes} one time. */
  public static Loop once(List<Node> nodes, Variable counter, Origin origin) {
    return new Loop(counter, ONE, Bound.UP_TO, ONE, ONE, nodes, Execution.IN_ORDER, origin);
  }

  /** The reverse of {@link #asLoops}. */
  public static List<Node> statementsOf(Nest nest) {
    Loop root = nest.root();
    boolean runsOnce =
        nest.loops().size() == 1
            && root.counter().home() == Variable.Home.NEST
            && root.expressions().stream().allMatch(ONE::equals)
            && root.bound() == Bound.UP_TO
            && !Uses.mentions(root.body(), root.counter());
    return runsOnce ? root.body() : nest.nodes();
  }
}
