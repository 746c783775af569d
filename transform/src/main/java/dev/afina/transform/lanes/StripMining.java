package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import dev.afina.transform.program.Section;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes one {@link ParallelAxis} as a loop over strips, with the lanes innermost. */
final class StripMining {
  /** Of all buffers together. glibc maps a block of 32 MB anew at each call. */
  private static final long BUFFER_BYTES = 8 << 20;

  private static final int LONGEST_LINE = 4096;

  private final ParallelAxis axis;
  private final Set<Variable> live;
  private final NestFacts facts;
  private final LaneChoices choices;
  private final FreshVariables fresh;
  private final Loop loop;
  private final List<Expr> requirements = new ArrayList<>();
  private final List<String> changes = new ArrayList<>();
  private final Map<Variable, List<BitSet>> stored = new HashMap<>();

  /** The scalars in {@code live} may be read after the loop. */
  StripMining(
      ParallelAxis axis,
      Set<Variable> live,
      NestFacts facts,
      LaneChoices choices,
      FreshVariables fresh) {
    this.axis = axis;
    this.live = live;
    this.facts = facts;
    this.choices = choices;
    this.fresh = fresh;
    loop = axis.loop();
  }

  List<Expr> requirements() {
    return requirements;
  }

  /** Whether it leaves out stores to a global array. */
  boolean dropsGlobalStores() {
    return choices.live().byArray().keySet().stream()
        .anyMatch(array -> Uses.mentions(loop.body(), array) && isContracted(array));
  }

  List<String> changes() {
    return changes;
  }

  /** Empty if nothing would run in vectors, or if a work array cannot be copied. */
  Optional<List<Node>> write(Execution execution) {
    return write(execution, true);
  }

  /** The same strips, each of whose lanes runs the whole body in turn. */
  Optional<List<Node>> writeWithoutVectors(Execution execution) {
    return write(execution, false);
  }

  private Optional<List<Node>> write(Execution execution, boolean vectors) {
    List<LaneBuffer> buffers = buffers();
    Set<Variable> copied = Uses.declared(loop.body());
    buffers.forEach(buffer -> copied.add(buffer.sections().array()));
    if (!copied.containsAll(axis.workArrays())
        || Uses.declared(loop.body()).stream()
            .anyMatch(array ->
                axis.carried().contains(array) || Uses.isHiddenInPart(array, loop.body()))) {
      return Optional.empty();
    }
    Variable counter = loop.counter();
    Strip strip =
        new Strip(
            fresh.scalar(counter.name() + "_first", counter.type()),
            fresh.scalar("lanes", counter.type()),
            fresh.scalar("lane", counter.type()),
            choices.width(),
            choices.packs() && canBePadded(copied));
    LaneSinking sinking = new LaneSinking(axis, strip, live, facts, fresh, choices);
    List<Node> sunk = vectors ? sinking.sunk() : sinking.scalarLoop(loop.body());
    if (vectors && Uses.loops(sunk).noneMatch(each -> each.execution().vector())) {
      return Optional.empty();
    }

    Set<Variable> scalars = Uses.changed(loop.body());
    scalars.removeIf(variable -> variable.rank() > 0 || axis.carried().contains(variable));
    scalars.removeAll(Uses.counters(loop.body()));
    List<Variable> kept = scalars.stream().filter(live::contains).toList();
    scalars.addAll(sinking.temporaries());
    LaneExpansion expansion = new LaneExpansion(axis, sunk, strip, scalars, live, buffers, fresh);

    List<Node> body = new ArrayList<>(expansion.declarations());
    buffers.forEach(buffer -> body.add(buffer.declaration(strip)));
    kept.stream()
        .filter(scalar -> !Flow.alwaysAssigns(loop.body(), scalar))
        .forEach(scalar ->
            body.add(
                Build.assign(
                    expansion.copyOf(Access.of(scalar), strip.lastLane()), Access.of(scalar))));
    buffers.forEach(buffer -> body.addAll(buffer.gather(strip, counter, fresh)));
    body.addAll(expansion.apply(sunk));
    buffers.stream()
        .filter(buffer -> !Uses.declared(loop.body()).contains(buffer.sections().array()))
        .forEach(buffer ->
            body.addAll(buffer.scatter(storedOf(buffer.sections()), strip, counter, fresh)));
    kept.forEach(scalar ->
        body.add(Build.assign(scalar, expansion.copyOf(Access.of(scalar), strip.lastLane()))));

    buffers.forEach(buffer -> requirements.addAll(buffer.requirements()));
    describe(buffers, sinking);
    return Optional.of(overStrips(strip, body, execution));
  }

  private void describe(List<LaneBuffer> buffers, LaneSinking sinking) {
    changes.add(
        "ran %d iterations of %s in vector lanes"
            .formatted(choices.width(), loop.counter().name()));
    Map<Boolean, List<String>> names =
        buffers.stream()
            .filter(buffer -> !buffer.isWorkArray())
            .map(buffer -> buffer.sections().array())
            .collect(
                Collectors.partitioningBy(
                    this::isContracted, Collectors.mapping(Variable::name, Collectors.toList())));
    names.forEach((isContracted, arrays) -> {
      if (!arrays.isEmpty()) {
        changes.add(
            (isContracted ? "contracted " : "packed ")
                + arrays.stream().distinct().collect(Collectors.joining(", ")));
      }
    });
    changes.addAll(sinking.changes());
  }

  private List<LaneBuffer> buffers() {
    Set<Variable> declared = Uses.declared(loop.body());
    // Other buffers are found by the subscripts that these stand in.
    Set<Variable> indices =
        varyingElements()
            .flatMap(element -> element.subscripts().stream())
            .flatMap(Uses::reads)
            .collect(Collectors.toSet());
    List<ArraySections> all =
        varyingElements()
            .map(Access::variable)
            .distinct()
            .filter(array -> !declared.contains(array) && !axis.carried().contains(array))
            .filter(array -> !indices.contains(array) || axis.workArrays().contains(array))
            .filter(array ->
                choices.packs() || axis.workArrays().contains(array) || isContracted(array))
            .flatMap(array -> facts.sections(array, loop).stream())
            .toList();
    long lineBytes =
        all.stream()
            .filter(sections -> sections.line().isPresent())
            .mapToLong(sections ->
                (long) sections.components().size()
                    * choices.width()
                    * sections.array().type().bits()
                    / Byte.SIZE)
            .sum();
    int capacity = (int) Math.min(LONGEST_LINE, BUFFER_BYTES / Math.max(1, lineBytes));
    return all.stream()
        .map(sections ->
            LaneBuffer.of(
                sections,
                capacity,
                axis.workArrays().contains(sections.array()),
                fresh,
                facts.isColumnMajor()))
        .filter(buffer -> buffer.requirements().stream().noneMatch(Requirements::fails))
        .toList();
  }

  /** Whether some of what the loop writes to {@code array} can stay in its buffer. */
  private boolean isContracted(Variable array) {
    return liveOutside(array).isPresent()
        && facts
            .sections(array, loop)
            .filter(sections -> !storedOf(sections).equals(sections.written()))
            .isPresent();
  }

  /** The positions that the strips must write to the array itself. */
  private List<BitSet> storedOf(ArraySections sections) {
    return stored.computeIfAbsent(
        sections.array(),
        array ->
            liveOutside(array)
                .map(live -> new DeadStores(sections, facts.nest(), live).kept())
                .orElse(sections.written()));
  }

  /** Empty if any element may be read by other code than these strips. */
  private Optional<List<Section>> liveOutside(Variable array) {
    return Optional.<List<Section>>of(List.of())
        .filter(_ -> facts.nest().surroundings().deadArrays().contains(array))
        .or(() -> choices.live().of(array))
        .filter(_ -> Uses.count(array, loop.body()) == Uses.count(array, facts.nest().nodes()));
  }

  private Stream<Access> varyingElements() {
    Set<Variable> varying = facts.aliasing().changing(List.of(loop));
    varying.removeAll(Uses.counters(loop.body()));
    return Uses.accesses(loop.body())
        .filter(access -> access.variable().rank() > 0 && Uses.mentionsAny(access, varying));
  }

  /** An iteration can run twice if it touches only its own copies. */
  private boolean canBePadded(Set<Variable> copied) {
    return axis.carried().isEmpty()
        && varyingElements().allMatch(access -> copied.contains(access.variable()));
  }

  /** It counts the strips, since a step of their width could overflow. */
  private List<Node> overStrips(Strip strip, List<Node> body, Execution execution) {
    LoopRange range = new LoopRange(loop);
    Variable number = fresh.scalar(loop.counter().name() + "_strip", loop.counter().type());
    Expr width = IntegerExprs.number(strip.width());
    Expr beyond = IntegerExprs.minus(range.last(), Access.of(strip.start()));
    Expr lastStrip =
        IntegerExprs.combine(
            Operator.DIVIDE, IntegerExprs.minus(range.last(), range.first()), width);
    List<Node> head =
        List.of(
            Build.declare(
                strip.start(),
                IntegerExprs.plus(
                    range.first(), IntegerExprs.times(strip.width(), Access.of(number)))),
            Build.declare(
                strip.count(),
                IntegerExprs.combine(
                    Operator.MIN,
                    IntegerExprs.plus(beyond, 1),
                    IntegerExprs.exactly(number.type(), width))));
    Loop strips =
        new Loop(
            number,
            IntegerExprs.number(0),
            Bound.UP_TO,
            IntegerExprs.as(number.type(), lastStrip),
            IntegerExprs.number(1),
            Build.joined(head, body),
            execution,
            Origin.GENERATED);
    return Build.when(range.entered(), List.of(strips));
  }
}
