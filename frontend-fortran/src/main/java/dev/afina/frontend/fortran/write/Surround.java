package dev.afina.frontend.fortran.write;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The constructs around the place at which a node is written.
 *
 * @param loops for each loop, outermost first, the {@code do} step that it was derived from, or -1
 * @param renaming what the author's labels and construct names are called here
 */
record Surround(int depth, List<Integer> loops, Map<String, String> renaming) {
  static final int NEW_LOOP = -1;
  static final Surround TOP = new Surround(0, List.of(), Map.of());

  Surround deeper() {
    return new Surround(depth + 1, loops, renaming);
  }

  Surround inLoop(int head) {
    return new Surround(
        depth + 1, Stream.concat(loops.stream(), Stream.of(head)).toList(), renaming);
  }

  Surround calling(Map<String, String> labels) {
    Map<String, String> all = new HashMap<>(renaming);
    all.putAll(labels);
    return new Surround(depth, loops, all);
  }
}
