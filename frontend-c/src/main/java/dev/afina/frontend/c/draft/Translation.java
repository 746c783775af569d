package dev.afina.frontend.c.draft;

import dev.afina.ir.Node;
import java.util.List;

/**
 * A fragment and the nodes that it was translated to.
 *
 * @param holes the uses of loop counters, if it is an opaque statement
 */
public record Translation(Passage passage, List<Node> nodes, List<Hole> holes) {
  public Translation {
    nodes = List.copyOf(nodes);
    holes = List.copyOf(holes);
  }
}
