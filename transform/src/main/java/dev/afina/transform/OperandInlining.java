package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Set;

/**
 * {@code t = alpha*b(l); loop c(i) += t*a(i)} becomes {@code loop c(i) += (alpha*b(l))*a(i)}.
 *
 * <p>The temporary would need a buffer that limits the loop order, whereas the product can be
 * packed.
 */
public final class OperandInlining {
  private static final int MOST_ELEMENTS = 1;

  private OperandInlining() {}

  /** {@code nest} without the temporaries that only carry a cheap value into a loop. */
  public static Nest apply(Nest nest) {
    Set<Variable> data = Aliasing.of(nest, true).changing(nest.nodes());
    data.removeAll(Uses.counters(nest.nodes()));
    List<Node> nodes = nest.nodes();
    Set<Variable> carried = Uses.carriedIntoLoops(nodes);
    for (Variable scalar : Uses.changed(nodes)) {
      if (carried.contains(scalar) && isPlainTemporary(scalar, nest)) {
        long everyUse = Uses.count(scalar, nodes);
        nodes =
            Rewrite.lists(
                nodes,
                list -> Uses.count(scalar, list) == everyUse ? inlined(list, scalar, data) : list);
      }
    }
    return nest.withLoops(nodes.stream().map(Loop.class::cast).toList());
  }

  private static boolean isPlainTemporary(Variable scalar, Nest nest) {
    return scalar.rank() == 0
        && scalar.home() != Variable.Home.REACHED
        && !nest.liveAfter().contains(scalar)
        && !Uses.isHidden(scalar, nest.nodes())
        && nest.overlaps().stream()
            .noneMatch(
                overlap -> overlap.first().equals(scalar) || overlap.second().equals(scalar));
  }

  private static List<Node> inlined(List<Node> list, Variable scalar, Set<Variable> data) {
    int first = 0;
    while (first < list.size() && !Uses.mentions(List.of(list.get(first)), scalar)) {
      first++;
    }
    if (first == list.size()
        || !(list.get(first) instanceof Assign definition)
        || !definition.written().variable().equals(scalar)
        || definition.update().isPresent()) {
      return list;
    }
    Expr value = definition.value();
    List<Node> rest = list.subList(first + 1, list.size());
    Set<Variable> changedLater = Uses.changed(rest);
    boolean movable =
        value.type().sameValuesAs(scalar.type())
            && isCheap(value)
            && !Uses.mentionsAny(value, data)
            && !Uses.mentionsAny(value, changedLater)
            && !changedLater.contains(scalar)
            && Uses.loops(rest).anyMatch(loop -> Uses.mentions(loop.body(), scalar));
    return movable
        ? Build.joined(
            list.subList(0, first), Rewrite.replace(rest, scalar, Rewrite.asMacroArgument(value)))
        : list;
  }

  private static boolean isCheap(Expr value) {
    return Uses.accesses(value).filter(access -> access.variable().rank() > 0).count()
            <= MOST_ELEMENTS
        && value
            .walk()
            .noneMatch(part ->
                part instanceof Call
                    || (part instanceof Binary binary
                        && binary.is(Operator.DIVIDE, Operator.POWER)));
  }
}
