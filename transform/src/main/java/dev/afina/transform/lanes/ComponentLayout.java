package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Numbers the components of an array so that those which differ only in constant subscripts lie in
 * a box, which plain loops can copy.
 */
final class ComponentLayout {
  /** The least and the greatest constant of each subscript. */
  private record Box(List<Long> low, List<Long> high) {
    static Box around(Collection<List<LinearExpr>> keys) {
      List<LongSummaryStatistics> ranges =
          IntStream.range(0, keys.iterator().next().size())
              .mapToObj(
                  at -> keys.stream().mapToLong(key -> key.get(at).constant()).summaryStatistics())
              .toList();
      return new Box(
          ranges.stream().map(LongSummaryStatistics::getMin).toList(),
          ranges.stream().map(LongSummaryStatistics::getMax).toList());
    }

    long extent(int dimension) {
      return high.get(dimension) - low.get(dimension) + 1;
    }

    double volume() {
      return IntStream.range(0, low.size())
          .mapToDouble(this::extent)
          .reduce(1, (one, other) -> one * other);
    }
  }

  /** Components whose subscripts differ by constants, and the number of their first corner. */
  private record Group(Box box, long first) {}

  /** Components to copy in one nest of {@code loops}, whose counters the two others mention. */
  record Block(List<Loop> loops, List<Expr> subscripts, Expr number) {}

  private final boolean columnMajor;
  private final Map<List<LinearExpr>, Group> groups = new HashMap<>();
  private long size;

  ComponentLayout(List<List<Expr>> components, boolean columnMajor) {
    this.columnMajor = columnMajor;
    Map<Object, List<List<LinearExpr>>> alike = new LinkedHashMap<>();
    for (List<Expr> component : components) {
      List<LinearExpr> key = ArraySections.keyOf(component);
      alike
          .computeIfAbsent(key.stream().map(LinearExpr::multiples).toList(), _ -> new ArrayList<>())
          .add(key);
    }
    for (List<List<LinearExpr>> keys : alike.values()) {
      boolean isDense = Box.around(keys).volume() <= 2 * keys.size();
      for (List<List<LinearExpr>> members :
          isDense ? List.of(keys) : keys.stream().map(List::of).toList()) {
        Group group = new Group(Box.around(members), size);
        members.forEach(key -> groups.put(key, group));
        size += (long) group.box().volume();
      }
    }
  }

  /** How many numbers there are. */
  int size() {
    return (int) size;
  }

  private Group groupOf(List<Expr> component) {
    return Objects.requireNonNull(groups.get(ArraySections.keyOf(component)));
  }

  private List<Integer> fastestFirst(int rank) {
    List<Integer> all = IntStream.range(0, rank).boxed().toList();
    return columnMajor ? all : all.reversed();
  }

  Expr numberOf(List<Expr> component) {
    return blockOf(
            List.of(component),
            _ -> {
              throw new IllegalStateException("one component needs no loop");
            })
        .number();
  }

  /** Cuts {@code components} into full boxes. */
  List<Block> blocksOf(List<List<Expr>> components, FreshVariables fresh) {
    Map<Group, List<List<Expr>>> byGroup =
        components.stream()
            .collect(Collectors.groupingBy(this::groupOf, LinkedHashMap::new, Collectors.toList()));
    List<Block> blocks = new ArrayList<>();
    for (List<List<Expr>> members : byGroup.values()) {
      Box box = Box.around(members.stream().map(ArraySections::keyOf).toList());
      if (box.volume() == members.size()) {
        blocks.add(blockOf(members, type -> fresh.scalar("part", type)));
        continue;
      }
      int slowest =
          fastestFirst(box.low().size()).reversed().stream()
              .filter(at -> box.extent(at) > 1)
              .findFirst()
              .orElseThrow();
      members.stream()
          .collect(
              Collectors.groupingBy(
                  member -> LinearExpr.of(member.get(slowest)).constant(),
                  TreeMap::new,
                  Collectors.toList()))
          .values()
          .forEach(slice -> blocks.addAll(blocksOf(slice, fresh)));
    }
    return blocks;
  }

  private Block blockOf(List<List<Expr>> members, Function<Type, Variable> counter) {
    List<Expr> subscripts = new ArrayList<>(members.getFirst());
    Group group = groupOf(subscripts);
    Box box = Box.around(members.stream().map(ArraySections::keyOf).toList());
    List<Loop> loops = new ArrayList<>();
    Expr offset = IntegerExprs.number(0);
    long corner = group.first();
    long stride = 1;
    for (int at : fastestFirst(subscripts.size())) {
      corner += stride * (box.low().get(at) - group.box().low().get(at));
      if (box.extent(at) > 1) {
        Variable step = counter.apply(Type.INT);
        Expr low =
            IntegerExprs.plus(
                subscripts.get(at),
                box.low().get(at) - LinearExpr.of(subscripts.get(at)).constant());
        subscripts.set(at, IntegerExprs.plus(low, Access.of(step)));
        offset = IntegerExprs.plus(IntegerExprs.times(stride, Access.of(step)), offset);
        loops.addFirst(
            Strip.counting(
                step, IntegerExprs.number(box.extent(at)), List.of(), Execution.IN_ORDER));
      }
      stride *= group.box().extent(at);
    }
    return new Block(loops, subscripts, IntegerExprs.plus(offset, corner));
  }
}
