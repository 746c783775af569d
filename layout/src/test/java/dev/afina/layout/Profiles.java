package dev.afina.layout;

import dev.afina.layout.network.Arc;
import dev.afina.layout.network.Node;
import dev.afina.layout.profile.Block;
import dev.afina.layout.profile.Edge;
import dev.afina.layout.profile.Profile;
import dev.afina.layout.profile.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Small profiles, written as text. */
public final class Profiles {
  private Profiles() {}

  /**
   * Each item is an arrival, {@code f0=5}; a branch, {@code f0>f1=5}; or a call, {@code f0:g0=5}. A
   * block's hash depends on its id alone.
   */
  public static Profile of(String items) {
    Map<Edge, Double> counts = new LinkedHashMap<>();
    Map<String, Map<Integer, List<Integer>>> successors = new LinkedHashMap<>();
    for (String item : items.strip().split("\\s+", -1)) {
      String[] sides = item.split("=", -1);
      List<Block> ends = Stream.of(sides[0].split("[>:]", -1)).map(Profiles::block).toList();
      ends.forEach(it ->
          successors
              .computeIfAbsent(it.function(), _ -> new HashMap<>())
              .putIfAbsent(it.id(), new ArrayList<>()));
      Edge edge = Edge.arrival(ends.getFirst());
      if (item.contains(">")) {
        edge = Edge.branch(ends.getFirst(), ends.getLast().id());
        successors
            .get(ends.getFirst().function())
            .get(ends.getFirst().id())
            .add(ends.getLast().id());
      } else if (item.contains(":")) {
        edge = new Edge(Edge.Kind.CALL, ends.getFirst(), ends.getLast(), 4, 0);
      }
      counts.put(edge, Double.valueOf(sides[1]));
    }
    counts.values().removeIf(count -> count == 0);
    Map<String, Shape> shapes = new LinkedHashMap<>();
    successors.forEach((function, blocks) -> {
      Map<Integer, Shape.Body> bodies = new HashMap<>();
      blocks.forEach((id, next) -> bodies.put(id, new Shape.Body(3, (id + 1L) << 16, next)));
      shapes.put(function, new Shape(-function.hashCode(), 10, bodies));
    });
    return new Profile(shapes, counts);
  }

  /** As {@code main3}. */
  public static Block block(String name) {
    return new Block(name.substring(0, name.length() - 1), name.charAt(name.length() - 1) - '0');
  }

  public static Edge branch(String from, String to) {
    return Edge.branch(block(from), block(to).id());
  }

  public static Arc arc(String parent, String child) {
    return new Arc(Node.headOf(block(parent)), Node.headOf(block(child)));
  }
}
