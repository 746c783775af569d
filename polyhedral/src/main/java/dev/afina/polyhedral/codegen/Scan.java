package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Writes loops with new counters that visit each point of a set once.
 *
 * @param context what is known around them
 * @param inUse the variables that the code around is using
 */
record Scan(CodeBuilder builder, IntegerSet context, Set<Variable> inUse) {
  /** A coordinate of the points, and what to name its counter after. */
  record Dimension(String name, Variable base, String suffix) {}

  /**
   * The loops, with {@code dimensions} from the outside in.
   *
   * @param body what to run, given the counter of each dimension
   */
  List<Node> over(
      IntegerSet points, List<Dimension> dimensions, Function<Map<String, Term>, List<Node>> body) {
    Map<String, Term> values = new HashMap<>();
    List<String> loops = new ArrayList<>();
    List<Variable> counters = new ArrayList<>();
    Set<Variable> taken = new HashSet<>(inUse);
    IntegerSet renamed = points;
    for (Dimension dimension : dimensions) {
      loops.add(builder.exprs().fresh());
      values.put(dimension.name, Affine.of(loops.getLast()));
      renamed = renamed.renamed(List.of(dimension.name), _ -> loops.getLast());
      counters.add(
          builder
              .names()
              .counter(dimension.base, dimension.suffix, builder.exprs().counterType(), taken));
      taken.add(counters.getLast());
    }
    return loops(renamed, context, loops, counters, () -> body.apply(values));
  }

  private List<Node> loops(
      IntegerSet points,
      IntegerSet known,
      List<String> loops,
      List<Variable> counters,
      Supplier<List<Node>> body) {
    if (points.and(known).isEmpty()) {
      return List.of();
    }
    if (loops.isEmpty()) {
      return builder.guarded(points.condition(known), body.get());
    }
    String name = loops.getFirst();
    List<String> rest = loops.subList(1, loops.size());
    IntegerSet values = points.projectOut(rest);
    Range range = builder.range(values, name, known);
    builder.exprs().bind(name, counters.getFirst(), range, 1);
    List<Node> inner =
        loops(
            points,
            builder.inside(known, name, range, values),
            rest,
            counters.subList(1, counters.size()),
            body);
    return builder.loop(counters.getFirst(), range, 1, inner, Execution.IN_ORDER);
  }
}
