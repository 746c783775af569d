package dev.afina.layout.network;

import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The arcs between the most probable blocks (section 4.4.3).
 *
 * @param arcs depth first from the entry, with the likeliest successor first
 */
public record HotPath(List<Arc> arcs) {
  private static final int BOOST = 10;

  public HotPath {
    arcs = List.copyOf(arcs);
  }

  public static HotPath of(Network network, Annealing annealing) {
    Dag dag = new Dag(network);
    NoisyOrState state = annealing.solve(dag);
    return new HotPath(
        DepthFirstSearch.from(dag.roots(), dag::childrenOf, state::isOn).stream()
            .filter(step -> !dag.isBackEdge(step.parent()))
            .map(step -> new Arc(dag.nodeOf(step.parent()), dag.nodeOf(step.child())))
            .toList());
  }

  /** In the order in which the path first meets them. */
  public List<Block> blocks() {
    return arcs.stream()
        .flatMap(arc -> Stream.of(arc.parent(), arc.child()))
        .filter(Node::isHead)
        .map(Node::block)
        .distinct()
        .toList();
  }

  /** Step 5: the path's edges get counts that fall evenly from 10·MAX to MAX + 1. */
  public Profile boost(Profile profile) {
    FlowGraph graph = new FlowGraph(profile);
    List<Edge> edges = arcs.stream().flatMap(arc -> graph.edgeOf(arc).stream()).toList();
    double most = profile.counts().values().stream().reduce(1.0, Math::max);
    double step = (BOOST * most - (most + 1)) / Math.max(1, edges.size() - 1);
    Map<Edge, Double> boosted = new HashMap<>();
    for (int index = 0; index < edges.size(); index++) {
      boosted.put(edges.get(index), BOOST * most - index * step);
    }
    return profile.with(boosted);
  }
}
