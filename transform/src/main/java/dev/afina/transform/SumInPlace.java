package dev.afina.transform;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Accumulates a sum in the element that receives it: {@code s = 0; loop s += x; c[i][j] = s}
 * becomes {@code c[i][j] = 0; loop c[i][j] += x}.
 *
 * <p>A temporary would need a buffer, whose size would limit the tiles.
 *
 * @param data the variables that a subscript cannot rely on, since the nest changes them
 */
public record SumInPlace(Set<Variable> data, Aliasing aliasing) {

  /**
   * {@code roots} without {@code sum}, if an element can take its place. Nothing may read the sum
   * after its last use in the nest.
   *
   * @param leastIndices how many variables the element's subscripts must name
   */
  public List<Node> apply(List<Node> roots, Variable sum, int leastIndices) {
    long everyUse = Uses.count(sum, roots);
    if (everyUse == 0) {
      return roots;
    }
    return Rewrite.lists(
        roots, list -> Uses.count(sum, list) == everyUse ? inPlace(list, sum, leastIndices) : list);
  }

  private List<Node> inPlace(List<Node> list, Variable sum, int leastIndices) {
    int[] users =
        IntStream.range(0, list.size())
            .filter(at -> Uses.mentions(List.of(list.get(at)), sum))
            .toArray();
    int first = users[0];
    int last = users[users.length - 1];
    if (!(list.get(first) instanceof Assign start && start.written().variable().equals(sum))
        || !(list.get(last) instanceof Assign store && canHold(store, sum, leastIndices))) {
      return list;
    }
    List<Node> growth = list.subList(first + 1, last);
    Variable array = store.written().variable();
    boolean summedInALoop =
        Uses.loops(growth).anyMatch(loop -> Uses.changed(loop.body()).contains(sum));
    if (!summedInALoop || Uses.mentions(growth, array) || Uses.mentions(store.value(), array)) {
      return list;
    }
    boolean onlyCopies = store.value().bare().equals(Access.of(sum));
    boolean onlyLoads = Rewrite.plain(start.value()).equals(Rewrite.plain(store.target()));
    List<Node> needed = list.subList(onlyLoads ? first + 1 : first, onlyCopies ? last : last + 1);
    List<Node> result = new ArrayList<>(list.subList(0, first));
    result.addAll(Rewrite.replace(needed, sum, store.target()));
    result.addAll(list.subList(last + 1, list.size()));
    return result;
  }

  /** Whether {@code store} overwrites an unaliased element of the sum's type, at a fixed place. */
  private boolean canHold(Assign store, Variable sum, int leastIndices) {
    Access element = store.written();
    Set<Variable> indices =
        element.subscripts().stream().flatMap(Uses::reads).collect(Collectors.toSet());
    return store.update().isEmpty()
        && element.type().equals(sum.type())
        && indices.size() >= leastIndices
        && indices.stream().noneMatch(data::contains)
        && !aliasing.isAliased(element.variable());
  }
}
