package dev.afina.frontend.c.draft;

import dev.afina.ir.Node;
import java.util.List;

/**
 * A passage and the nodes that it was read as.
 *
 * @param holes where those of an opaque statement stand
 */
public record Translation(Passage passage, List<Node> nodes, List<Hole> holes) {
  public Translation {
    nodes = List.copyOf(nodes);
    holes = List.copyOf(holes);
  }
}
