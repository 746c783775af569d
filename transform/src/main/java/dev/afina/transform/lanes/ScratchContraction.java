package dev.afina.transform.lanes;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Regions;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Fuses the loops that pass values through scratch arrays, and puts scalars in the place of each
 * array. Nothing is then allocated, and the values stay in registers.
 */
public final class ScratchContraction {
  private static final int FIRST_ID = -9_000_000;

  private ScratchContraction() {}

  /**
   * {@code evaluated} as one loop, or as it is if it has no scratch array. The overlaps that can be
   * tested are taken to be.
   *
   * @throws Refusal unless each element is used by one iteration of one axis
   */
  public static PartialEvaluation.Result apply(PartialEvaluation.Result evaluated) {
    Nest nest = evaluated.nest();
    List<Node> nodes = Regions.statementsOf(nest);
    List<Declare> scratch = Uses.scratchArrays(nodes);
    if (scratch.isEmpty()) {
      return evaluated;
    }
    NestFacts facts = NestFacts.of(nest);
    AxisFinder finder = new AxisFinder(nodes, nest.liveAfter(), facts);
    boolean isAllocatedOnce =
        Uses.loops(nodes).allMatch(loop -> Uses.scratchArrays(loop.body()).isEmpty());
    ParallelAxis axis =
        finder.axesForFusion().stream()
            .filter(each ->
                isAllocatedOnce
                    && scratch.stream()
                        .allMatch(array -> canContract(array.variable(), each, finder)))
            .findFirst()
            .orElseThrow(() ->
                MissedReason.LOCAL_ARRAY.at(
                    scratch.getFirst().origin(), scratch.getFirst().variable().name()));
    return new PartialEvaluation.Result(
        nest.withLoops(List.of(axis.loop().withBody(contracted(axis.loop().body(), scratch)))),
        Stream.concat(evaluated.requirements().stream(), axis.requirements().stream()).toList(),
        evaluated.epilogue());
  }

  private static boolean canContract(Variable array, ParallelAxis axis, AxisFinder finder) {
    List<Node> body = axis.loop().body();
    return !Uses.mentions(body, array)
        || (finder.hasOwnElements(array, axis.loop())
            && !axis.carried().contains(array)
            && !Uses.hiddenVariables(body).contains(array));
  }

  /** An iteration's subscripts of one array differ only by constants. */
  private static List<Node> contracted(List<Node> body, List<Declare> scratch) {
    FreshVariables fresh = new FreshVariables(FIRST_ID);
    Map<Variable, Map<Long, Variable>> scalars = new HashMap<>();
    scratch.forEach(array -> scalars.put(array.variable(), new TreeMap<>()));
    List<Node> replaced =
        Rewrite.accesses(
            body,
            scalars::containsKey,
            element -> {
              Variable array = element.variable();
              return Access.of(
                  Objects.requireNonNull(scalars.get(array))
                      .computeIfAbsent(
                          LinearExpr.of(element.subscripts().getFirst()).constant(),
                          offset ->
                              fresh.scalar(array.name() + "_" + Math.abs(offset), array.type())));
            });
    return Rewrite.lists(
        replaced,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof Declare array && array.isScratchArray()
                        ? array.initial().stream()
                            .flatMap(value ->
                                Objects.requireNonNull(scalars.get(array.variable()))
                                    .values()
                                    .stream()
                                    .map(scalar -> Build.assign(scalar, value)))
                        : Stream.of(node))
                .toList());
  }
}
