package dev.afina.layout.network;

import static java.util.Objects.requireNonNull;

import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Step 1 (section 4.4.2): a profile as a weighted graph, with the return edges that it lacks. */
public final class FlowGraph {
  private final Map<Arc, Double> counts = new LinkedHashMap<>();
  private final Map<Arc, Edge> edges = new HashMap<>();

  public FlowGraph(Profile profile) {
    Map<Block, List<Edge>> leaving = new HashMap<>();
    profile
        .counts()
        .keySet()
        .forEach(edge -> leaving.computeIfAbsent(edge.from(), _ -> new ArrayList<>()).add(edge));
    profile
        .frequencies()
        .forEach((block, frequency) ->
            add(block, frequency, leaving.getOrDefault(block, List.of()), profile));
  }

  private void add(Block block, double frequency, List<Edge> leaving, Profile profile) {
    Map<Integer, List<Edge>> sites =
        leaving.stream()
            .filter(edge -> edge.kind() == Edge.Kind.CALL)
            .collect(Collectors.groupingBy(Edge::offset, TreeMap::new, Collectors.toList()));
    Node last = Node.headOf(block);
    for (Map.Entry<Integer, List<Edge>> site : sites.entrySet()) {
      Node after = new Node(block, site.getKey());
      // Figure 4.8: the way past a call leads through its callee, if that has a profile.
      double direct = frequency;
      for (Edge call : site.getValue()) {
        if (!call.to().equals(Block.OUTSIDE)) {
          double count = follow(last, call, profile);
          add(Node.exitOf(call.to().function()), after, count);
          direct -= count;
        }
      }
      add(last, after, direct);
      last = after;
    }
    for (Edge edge : leaving) {
      if (edge.kind() == Edge.Kind.BRANCH) {
        follow(last, edge, profile);
      }
    }
    if (profile.bodyOf(block).stream().allMatch(body -> body.successors().isEmpty())) {
      add(last, Node.exitOf(block.function()), frequency);
    }
  }

  /** Returns the edge's count. */
  private double follow(Node from, Edge edge, Profile profile) {
    double count = requireNonNull(profile.counts().get(edge));
    Arc arc = new Arc(from, Node.headOf(edge.to()));
    counts.merge(arc, count, Double::sum);
    edges.put(arc, edge);
    return count;
  }

  private void add(Node parent, Node child, double count) {
    if (count > 0) {
      counts.merge(new Arc(parent, child), count, Double::sum);
    }
  }

  /** Step 2 (figure 4.13): an arc's probability is its count over its parent's total. */
  public Network network() {
    Map<Node, Double> totals = totals(counts);
    Map<Arc, Double> probabilities = new LinkedHashMap<>(counts);
    probabilities.replaceAll((arc, count) -> count / requireNonNull(totals.get(arc.parent())));
    return new Network(probabilities);
  }

  private static Map<Node, Double> totals(Map<Arc, Double> weights) {
    Map<Node, Double> totals = new HashMap<>();
    weights.forEach((arc, weight) -> totals.merge(arc.parent(), weight, Double::sum));
    return totals;
  }

  /**
   * The counts that result if each vertex shares its total by the probabilities of {@code network}.
   */
  public Map<Edge, Double> sharedAsIn(Network network) {
    Map<Arc, Double> beliefs = new LinkedHashMap<>(counts);
    beliefs.replaceAll((arc, _) -> network.probabilities().getOrDefault(arc, Network.LEAST));
    Map<Node, Double> totals = totals(counts);
    Map<Node, Double> wholes = totals(beliefs);
    Map<Edge, Double> shared = new HashMap<>();
    beliefs.forEach((arc, belief) ->
        edgeOf(arc)
            .ifPresent(edge ->
                shared.put(
                    edge,
                    requireNonNull(totals.get(arc.parent()))
                        * belief
                        / requireNonNull(wholes.get(arc.parent())))));
    return shared;
  }

  /** Empty for an arc that the profile has no edge for, such as a return. */
  Optional<Edge> edgeOf(Arc arc) {
    return Optional.ofNullable(edges.get(arc));
  }
}
