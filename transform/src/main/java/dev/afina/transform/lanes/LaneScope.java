package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import java.util.List;
import java.util.Optional;

/**
 * Statements that run for one lane, still in the author's variables. It is a block whose first
 * statement names the lane, until {@link LaneExpansion} gives each lane its storage.
 */
record LaneScope(Expr lane, List<Node> body) {
  private static final Variable MARK = Variable.scalar(0, "", Type.INT, Variable.Home.NEST);

  static Optional<LaneScope> of(Node node) {
    return node instanceof Block(List<Node> body, _) && body.getFirst() instanceof Assign mark
        ? Optional.of(new LaneScope(mark.value(), body.subList(1, body.size())))
        : Optional.empty();
  }

  List<Node> asNodes() {
    return List.of(
        new Block(Build.joined(List.of(Build.assign(MARK, lane)), body), Origin.GENERATED));
  }
}
