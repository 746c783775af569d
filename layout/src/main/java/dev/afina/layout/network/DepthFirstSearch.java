package dev.afina.layout.network;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;

/** Depth-first search, without recursion, since a program's paths are long. */
final class DepthFirstSearch {
  /**
   * One arc.
   *
   * @param index its position among its parent's arcs
   * @param leadsBack whether it is a back edge, whose child is on the path to its parent
   */
  record Step(int parent, int index, int child, boolean leadsBack) {}

  private DepthFirstSearch() {}

  /** The arcs between {@code wanted} variables, in the order in which the search meets them. */
  static List<Step> from(
      List<Integer> roots, IntFunction<List<Dag.Link>> children, IntPredicate wanted) {
    List<Step> steps = new ArrayList<>();
    BitSet discovered = new BitSet();
    BitSet finished = new BitSet();
    Deque<Map.Entry<Integer, ListIterator<Dag.Link>>> stack = new ArrayDeque<>();
    IntConsumer discover =
        variable -> {
          if (wanted.test(variable) && !discovered.get(variable)) {
            discovered.set(variable);
            stack.push(Map.entry(variable, children.apply(variable).listIterator()));
          }
        };
    for (int root : roots) {
      for (discover.accept(root); !stack.isEmpty(); ) {
        int parent = stack.getFirst().getKey();
        ListIterator<Dag.Link> links = stack.getFirst().getValue();
        if (!links.hasNext()) {
          finished.set(stack.pop().getKey());
          continue;
        }
        int child = links.next().child();
        if (wanted.test(child)) {
          steps.add(
              new Step(
                  parent,
                  links.previousIndex(),
                  child,
                  discovered.get(child) && !finished.get(child)));
          discover.accept(child);
        }
      }
    }
    return steps;
  }
}
