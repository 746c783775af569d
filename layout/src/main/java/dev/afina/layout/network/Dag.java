package dev.afina.layout.network;

import dev.afina.layout.profile.Block;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A network without cycles, on numbered variables (figure 4.11). Each back edge has become an arc
 * into a sink, and one out of a source. The two share one value, so they are one variable here.
 */
final class Dag {
  /** The variables of the network's vertices come first, and then those of the back edges. */
  private final List<Node> nodes = new ArrayList<>();

  private final List<List<Link>> children = new ArrayList<>();
  private final List<Integer> evidence = new ArrayList<>();

  /** An outgoing arc. */
  record Link(int child, double probability) {}

  Dag(Network network) {
    Map<Node, Integer> numbers = new HashMap<>();
    ToIntFunction<Node> number =
        node ->
            numbers.computeIfAbsent(
                node,
                _ -> {
                  nodes.add(node);
                  children.add(new ArrayList<>());
                  return nodes.size() - 1;
                });
    BitSet hasParent = new BitSet();
    network
        .probabilities()
        .forEach((arc, probability) -> {
          int parent = number.applyAsInt(arc.parent());
          int child = number.applyAsInt(arc.child());
          children.get(parent).add(new Link(child, Network.clamped(probability)));
          hasParent.set(child);
        });
    children.forEach(links -> links.sort(Comparator.comparingDouble(Link::probability).reversed()));
    // Threads, callbacks and constructors begin at entries that no arc leads to.
    Stream.concat(
            Stream.ofNullable(numbers.get(Node.headOf(new Block("main", 0)))),
            IntStream.range(0, nodes.size())
                .filter(it -> !hasParent.get(it) && nodes.get(it).isEntry())
                .boxed())
        .distinct()
        .forEach(evidence::add);
    cutBackEdges();
  }

  private void cutBackEdges() {
    List<DepthFirstSearch.Step> backEdges =
        DepthFirstSearch.from(roots(), this::childrenOf, _ -> true).stream()
            .filter(DepthFirstSearch.Step::leadsBack)
            .toList();
    for (DepthFirstSearch.Step back : backEdges) {
      Link link = children.get(back.parent()).get(back.index());
      children.get(back.parent()).set(back.index(), new Link(children.size(), link.probability));
      children.add(List.of(new Link(link.child, Network.clamped(1))));
    }
  }

  /** The evidence, from the program's entry on, and then every other vertex. */
  List<Integer> roots() {
    return Stream.concat(evidence.stream(), IntStream.range(0, nodes.size()).boxed()).toList();
  }

  int size() {
    return children.size();
  }

  /** The variables that are known to be 1. */
  List<Integer> evidence() {
    return evidence;
  }

  /** The likeliest first. */
  List<Link> childrenOf(int variable) {
    return children.get(variable);
  }

  boolean isBackEdge(int variable) {
    return variable >= nodes.size();
  }

  /** For a back edge, the vertex that it leads to. */
  Node nodeOf(int variable) {
    return nodes.get(isBackEdge(variable) ? children.get(variable).getFirst().child : variable);
  }
}
