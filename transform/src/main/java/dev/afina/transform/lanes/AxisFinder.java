package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the {@link ParallelAxis parallel axes} of some statements, from their subscripts alone. */
final class AxisFinder {
  private final List<Node> nodes;
  private final Set<Variable> live;
  private final NestFacts facts;
  private final Set<Variable> changing;
  private boolean allowsOrdered;
  private final Map<Variable, Loop> loops = new LinkedHashMap<>();

  /** The accesses to each array that may change. */
  private final Map<Variable, Set<Access>> accesses = new LinkedHashMap<>();

  AxisFinder(List<Node> nodes, Set<Variable> live, NestFacts facts) {
    this.nodes = nodes;
    this.live = live;
    this.facts = facts;
    changing = facts.aliasing().changing(nodes);
    Uses.loops(nodes).forEach(loop -> loops.put(loop.counter(), loop));
    Uses.accesses(nodes)
        .filter(access -> access.variable().rank() > 0 && changing.contains(access.variable()))
        .forEach(access ->
            accesses.computeIfAbsent(access.variable(), _ -> new LinkedHashSet<>()).add(access));
  }

  List<ParallelAxis> axes() {
    List<ParallelAxis> axes = new ArrayList<>();
    Set<Variable> seen = new HashSet<>();
    for (Loop seed : loops.values()) {
      if (!seen.contains(seed.counter())) {
        Set<Variable> along = loopsAlong(seed);
        seen.addAll(along);
        axis(loops.values().stream().filter(loop -> along.contains(loop.counter())).toList())
            .ifPresent(axes::add);
      }
    }
    return axes;
  }

  /** The counters that run along the same dimension of a changing array as {@code seed}'s does. */
  private Set<Variable> loopsAlong(Loop seed) {
    Set<Variable> along = new HashSet<>(Set.of(seed.counter()));
    Set<Variable> placed = new HashSet<>();
    for (boolean grew = true; grew; ) {
      grew = false;
      for (Map.Entry<Variable, Set<Access>> array : accesses.entrySet()) {
        OptionalInt dimension =
            placed.contains(array.getKey())
                ? OptionalInt.empty()
                : dimensionOf(array.getValue(), along);
        if (dimension.isPresent()) {
          placed.add(array.getKey());
          grew = true;
          for (Access access : array.getValue()) {
            List<Variable> counters =
                Uses.reads(access.subscripts().get(dimension.getAsInt()))
                    .filter(loops::containsKey)
                    .distinct()
                    .toList();
            along.addAll(counters.size() == 1 ? counters : List.of());
          }
        }
      }
    }
    return along;
  }

  private static OptionalInt dimensionOf(Set<Access> all, Set<Variable> counters) {
    return all.stream()
        .flatMapToInt(access ->
            IntStream.range(0, access.subscripts().size())
                .filter(at -> Uses.mentionsAny(access.subscripts().get(at), counters)))
        .findFirst();
  }

  private Optional<ParallelAxis> axis(List<Loop> chosen) {
    Loop first = chosen.getFirst();
    boolean isInPlace =
        nodes.size() == 1
            && nodes.getFirst() instanceof Loop own
            && own.counter().equals(first.counter());
    Set<Variable> counters = chosen.stream().map(Loop::counter).collect(Collectors.toSet());
    if (!chosen.stream()
            .allMatch(loop ->
                hasRangeOf(loop, first)
                    && Collections.disjoint(Uses.counters(loop.body()), counters))
        || (!isInPlace && (!facts.hasFixedRange(first) || first.counter().type().isUnsigned()))) {
      return Optional.empty();
    }
    Variable counter = first.counter();
    List<Loop> parts =
        chosen.stream()
            .map(loop ->
                loop.withCounter(counter)
                    .withBody(Rewrite.replace(loop.body(), loop.counter(), Access.of(counter))))
            .toList();
    List<Node> around = replaced(counters, _ -> List.of());
    Loop fused =
        first.withBody(replaced(counters, loop -> parts.get(indexOf(loop, chosen)).body()));

    List<Expr> requirements = new ArrayList<>();
    Set<Variable> workArrays = new LinkedHashSet<>();
    Set<Variable> carried = new HashSet<>();
    for (Variable variable : changing) {
      if (loops.containsKey(variable) || !Uses.mentions(nodes, variable)) {
        continue;
      }
      boolean isIndependent =
          !facts.aliasing().isAliased(variable)
              && (variable.rank() == 0
                  ? isPrivate(variable, parts, around)
                  : !Uses.mentions(around, variable)
                      && (isLocalTo(parts, variable)
                          || hasOwnElements(variable, fused)
                          || (isWorkArray(variable, parts, requirements)
                              && workArrays.add(variable))));
      if (!isIndependent && !isInPlace && !keepsOrder(variable, chosen, around)) {
        return Optional.empty();
      } else if (!isIndependent) {
        carried.add(variable);
      }
    }
    if (!isInPlace) {
      requirements.add(new LoopRange(first).entered());
    }
    return Optional.of(new ParallelAxis(fused, counters, workArrays, carried, requirements));
  }

  /**
   * Whether only one loop uses {@code variable}, and runs once, so that fusion moves none of its
   * uses past another.
   */
  private boolean keepsOrder(Variable variable, List<Loop> chosen, List<Node> around) {
    List<Loop> users =
        chosen.stream().filter(loop -> Uses.mentions(loop.body(), variable)).toList();
    return allowsOrdered
        && users.size() == 1
        && !facts.aliasing().isAliased(variable)
        && !Uses.variables(around).contains(variable)
        && loops.values().stream()
            .noneMatch(outer -> Uses.counters(outer.body()).contains(users.getFirst().counter()));
  }

  /** The axes along which loops can be fused, even if one of them has ordered statements. */
  List<ParallelAxis> axesForFusion() {
    allowsOrdered = true;
    return axes();
  }

  private static int indexOf(Loop loop, List<Loop> all) {
    return all.stream().map(Loop::counter).toList().indexOf(loop.counter());
  }

  private List<Node> replaced(Set<Variable> counters, Function<Loop, List<Node>> replacement) {
    return Rewrite.lists(
        nodes,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof Loop loop && counters.contains(loop.counter())
                        ? replacement.apply(loop).stream()
                        : Stream.of(node))
                .toList());
  }

  private boolean hasRangeOf(Loop loop, Loop model) {
    LoopRange range = new LoopRange(loop);
    LoopRange other = new LoopRange(model);
    return range.isCounted()
        && range.hasUnitStep()
        && range.direction() > 0
        && range.type().bits() >= Integer.SIZE
        && range.type().sameValuesAs(other.type())
        && !Uses.boundsMention(loop, changing)
        && LinearExpr.difference(range.first(), other.first()).equals(OptionalLong.of(0))
        && LinearExpr.difference(range.last(), other.last()).equals(OptionalLong.of(0));
  }

  /** Whether each iteration may have a copy of its own, and the last one's is the one to keep. */
  private boolean isPrivate(Variable scalar, List<Loop> parts, List<Node> around) {
    if (scalar.home() == Variable.Home.REACHED) {
      return false;
    }
    List<Loop> assigning =
        parts.stream().filter(part -> Uses.changed(part.body()).contains(scalar)).toList();
    if (assigning.isEmpty()) {
      // Each iteration computes it again.
      return !Flow.readFirst(nodes, scalar)
          && (!live.contains(scalar) || isAssignedAlike(scalar, nodes));
    }
    boolean isReadAround =
        Uses.nodes(around).anyMatch(node -> Flow.readFirst(List.of(withoutChildren(node)), scalar));
    return !isReadAround
        && parts.stream().noneMatch(part -> Flow.readFirst(part.body(), scalar))
        && (!live.contains(scalar)
            || assigning.stream()
                .allMatch(part ->
                    Flow.alwaysAssigns(part.body(), scalar)
                        || isAssignedAlike(scalar, part.body())));
  }

  private static Node withoutChildren(Node node) {
    return switch (node) {
      case Loop loop -> loop.withBody(List.of());
      case If guard -> guard.mapBranches(_ -> List.of());
      default -> node;
    };
  }

  /** Whether the same assignments of {@code scalar} run in each iteration. */
  private boolean isAssignedAlike(Variable scalar, List<Node> body) {
    return Uses.nodes(body)
        .filter(
            node -> !node.children().isEmpty() && Uses.changed(node.children()).contains(scalar))
        .allMatch(node -> node.expressions().stream().allMatch(facts::isFixed));
  }

  private static boolean isLocalTo(List<Loop> parts, Variable array) {
    return parts.stream()
        .allMatch(part ->
            Uses.declared(part.body()).contains(array) || !Uses.mentions(part.body(), array));
  }

  /** Whether no two iterations touch one element, by the subscripts of some dimension. */
  boolean hasOwnElements(Variable array, Loop fused) {
    List<Access> all =
        Uses.accesses(fused.body())
            .filter(access -> access.variable().equals(array))
            .distinct()
            .toList();
    return IntStream.range(0, array.rank())
        .anyMatch(dimension ->
            separates(
                all.stream().map(access -> access.subscripts().get(dimension)).distinct().toList(),
                fused.counter()));
  }

  private boolean separates(List<Expr> subscripts, Variable counter) {
    List<LinearExpr> sums = subscripts.stream().map(LinearExpr::of).toList();
    LinearExpr model = sums.getFirst();
    long step = Math.abs(model.coefficient(counter).orElse(0));
    LongSummaryStatistics offsets =
        sums.stream().mapToLong(LinearExpr::constant).summaryStatistics();
    return offsets.getMax() - offsets.getMin() < step
        && (step == 1
            || subscripts.stream().flatMap(Expr::walk).noneMatch(part -> part.type().isUnsigned()))
        && sums.stream().allMatch(sum -> sum.multiples().equals(model.multiples()))
        && model.multiples().keySet().stream()
            .allMatch(part -> part.equals(Access.of(counter)) || !Uses.mentionsAny(part, changing));
  }

  /** Whether each iteration writes the same elements, and reads only those. */
  private boolean isWorkArray(Variable array, List<Loop> parts, List<Expr> requirements) {
    for (Loop part : parts) {
      if (Uses.mentions(part.body(), array)) {
        Optional<ArraySections> sections =
            facts
                .sections(array, part)
                .filter(found -> !found.isReadFirst())
                .filter(found ->
                    found.components().stream()
                        .flatMap(List::stream)
                        .noneMatch(each -> Uses.mentionsAny(each, changing)));
        if (sections.isEmpty()) {
          return false;
        }
        requirements.addAll(sections.get().requirements());
      }
    }
    return true;
  }
}
