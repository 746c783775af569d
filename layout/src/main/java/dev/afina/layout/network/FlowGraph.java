package dev.afina.layout.network;

import static java.util.Objects.requireNonNull;

import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.Weights;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Step 1 (section 4.4.2): a profile as a weighted graph, with the return edges that it lacks. */
public final class FlowGraph {
  private final Weights<Arc> counts;
  private final Profile profile;

  /** Filled on first use, since a merge never needs it. */
  private final Map<Arc, Edge> edges = new HashMap<>();

  public FlowGraph(Profile profile) {
    this.profile = profile;
    Weights.Builder<Arc> arcs = new Weights.Builder<>();
    forEachBlock(block -> block.counts.forEach(arcs::add));
    counts = arcs.build();
  }

  private void forEachBlock(Consumer<BlockArcs> action) {
    Map<Block, List<Map.Entry<Edge, Double>>> leaving =
        profile.counts().entrySet().stream()
            .collect(Collectors.groupingBy(count -> count.getKey().from()));
    profile
        .frequencies()
        .forEach((block, frequency) ->
            action.accept(
                new BlockArcs(
                    block,
                    frequency,
                    leaving.getOrDefault(block, List.of()),
                    profile.bodyOf(block).stream().allMatch(body -> body.successors().isEmpty()))));
  }

  /** The arcs that leave a block, and those by which its calls return. Each arc has one owner. */
  private static final class BlockArcs {
    final Map<Arc, Double> counts = new LinkedHashMap<>();
    final List<Map.Entry<Arc, Edge>> edges = new ArrayList<>();

    BlockArcs(
        Block block, double frequency, List<Map.Entry<Edge, Double>> leaving, boolean returns) {
      Map<Integer, List<Map.Entry<Edge, Double>>> sites = new TreeMap<>();
      for (Map.Entry<Edge, Double> call : leaving) {
        if (call.getKey().kind() == Edge.Kind.CALL) {
          sites.computeIfAbsent(call.getKey().offset(), _ -> new ArrayList<>()).add(call);
        }
      }
      Node last = Node.headOf(block);
      for (var site : sites.entrySet()) {
        Node after = new Node(block, site.getKey());
        // Figure 4.8: the way past a call leads through its callee, if that has a profile.
        double direct = frequency;
        for (Map.Entry<Edge, Double> call : site.getValue()) {
          Block callee = call.getKey().to();
          if (!callee.equals(Block.OUTSIDE)) {
            follow(last, call.getKey(), call.getValue());
            add(Node.exitOf(callee.function()), after, call.getValue());
            direct -= call.getValue();
          }
        }
        add(last, after, direct);
        last = after;
      }
      for (Map.Entry<Edge, Double> branch : leaving) {
        if (branch.getKey().kind() == Edge.Kind.BRANCH) {
          follow(last, branch.getKey(), branch.getValue());
        }
      }
      if (returns) {
        add(last, Node.exitOf(block.function()), frequency);
      }
    }

    private void follow(Node from, Edge edge, double count) {
      Arc arc = new Arc(from, Node.headOf(edge.to()));
      counts.merge(arc, count, Double::sum);
      edges.add(Map.entry(arc, edge));
    }

    private void add(Node parent, Node child, double count) {
      if (count > 0) {
        counts.merge(new Arc(parent, child), count, Double::sum);
      }
    }
  }

  /** Step 2 (figure 4.13): an arc's probability is its count over its parent's total. */
  public Network network() {
    Map<Node, Double> totals = totals(counts);
    return new Network(
        counts.mapped((arc, count) -> count / requireNonNull(totals.get(arc.parent()))));
  }

  private static Map<Node, Double> totals(Map<Arc, Double> weights) {
    Map<Node, Double> totals = new HashMap<>();
    weights.forEach((arc, weight) -> totals.merge(arc.parent(), weight, Double::sum));
    return totals;
  }

  /** The counts that result if each vertex splits its total as {@code network} predicts. */
  public Map<Edge, Double> sharedAsIn(Network network) {
    Map<Arc, Double> beliefs =
        counts.mapped((arc, _) -> network.probabilities().getOrDefault(arc, Network.LEAST));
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
    if (edges.isEmpty()) {
      forEachBlock(block -> block.edges.forEach(edge -> edges.put(edge.getKey(), edge.getValue())));
    }
    return Optional.ofNullable(edges.get(arc));
  }
}
