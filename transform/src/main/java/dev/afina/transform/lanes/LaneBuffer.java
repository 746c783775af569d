package dev.afina.transform.lanes;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.FreshVariables;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/**
 * The copy of an array's {@link ArraySections} for one strip, with the lanes side by side.
 *
 * @param capacity how many elements of a line it holds
 * @param isWorkArray whether each iteration writes the same elements, so that only the last counts
 */
record LaneBuffer(
    ArraySections sections,
    ComponentLayout layout,
    Variable buffer,
    int capacity,
    boolean isWorkArray) {
  /** One copy, given the author's element and the buffer's. */
  private interface Copy extends BiFunction<Access, Access, Node> {}

  static LaneBuffer of(
      ArraySections sections,
      int capacity,
      boolean isWorkArray,
      FreshVariables fresh,
      boolean columnMajor) {
    Variable array = sections.array();
    return new LaneBuffer(
        sections,
        new ComponentLayout(sections.components(), array.shape().columnMajor()),
        fresh.array(
            array.name() + "_lanes",
            array.type(),
            sections.line().isPresent() ? 3 : 2,
            columnMajor),
        capacity,
        isWorkArray);
  }

  Node declaration(Strip strip) {
    return new Declare(buffer, inOrder(capacity, layout.size(), strip.width()), Optional.empty());
  }

  private <T> List<T> inOrder(T alongLine, T component, T lane) {
    List<T> slowestFirst =
        sections.line().isPresent()
            ? List.of(alongLine, component, lane)
            : List.of(component, lane);
    return buffer.shape().columnMajor() ? slowestFirst.reversed() : slowestFirst;
  }

  /** What must hold for the sections to be exact, and to fit. */
  List<Expr> requirements() {
    if (sections.line().isEmpty()) {
      return sections.requirements();
    }
    Expr end = sections.scale().subscriptAt(sections.touched().length() - 1);
    return Lists.append(
        sections.requirements(),
        IntegerExprs.test(
            Operator.LESS,
            IntegerExprs.minus(IntegerExprs.wide(end), origin()),
            IntegerExprs.number(capacity)));
  }

  private Expr origin() {
    return sections.scale().subscriptAt(sections.touched().nextSetBit(0));
  }

  /** The copy of the author's {@code element}, whose counter has not been replaced yet. */
  Access copyOf(Access element, Expr lane) {
    return copyOf(
        layout.numberOf(ArraySections.componentOf(element, sections.line())),
        sections.line().isPresent()
            ? element.subscripts().get(sections.line().getAsInt())
            : origin(),
        lane);
  }

  private Access copyOf(Expr component, Expr alongLine, Expr lane) {
    return new Access(buffer, inOrder(IntegerExprs.minus(alongLine, origin()), component, lane));
  }

  /** Copies in what the strip reads before it writes it. */
  List<Node> gather(Strip strip, Variable counter, FreshVariables fresh) {
    Expr lane = Access.of(strip.lane());
    return copies(
        sections.exposed(),
        fresh,
        lane,
        (element, copy) -> Build.assign(copy, element),
        copies -> inLanes(strip, strip.length(), counter, strip.counterIn(lane), copies, fresh));
  }

  /** Copies out the {@code positions} of each component. */
  List<Node> scatter(List<BitSet> positions, Strip strip, Variable counter, FreshVariables fresh) {
    Expr lane = isWorkArray ? strip.lastLane() : Access.of(strip.lane());
    return copies(
        positions,
        fresh,
        lane,
        Build::assign,
        copies ->
            isWorkArray
                ? copies
                : inLanes(
                    strip,
                    Access.of(strip.count()),
                    counter,
                    IntegerExprs.plus(Access.of(strip.start()), lane),
                    copies,
                    fresh));
  }

  private static List<Node> inLanes(
      Strip strip,
      Expr length,
      Variable counter,
      Expr value,
      List<Node> copies,
      FreshVariables fresh) {
    Variable own = fresh.like(counter);
    List<Node> body =
        Build.joined(
            List.of(Build.declare(own, value)), Rewrite.replace(copies, counter, Access.of(own)));
    return List.of(strip.overLanes(length, body, Execution.IN_ORDER));
  }

  /** One loop for each run of positions, with all the components that have that run. */
  private List<Node> copies(
      List<BitSet> positions,
      FreshVariables fresh,
      Expr lane,
      Copy copy,
      UnaryOperator<List<Node>> forLanes) {
    Map<ArraySections.Run, List<List<Expr>>> byRun = new LinkedHashMap<>();
    for (int component = 0; component < positions.size(); component++) {
      for (ArraySections.Run run : ArraySections.runsOf(positions.get(component))) {
        byRun
            .computeIfAbsent(run, _ -> new ArrayList<>())
            .add(sections.components().get(component));
      }
    }
    List<Node> result = new ArrayList<>();
    byRun.forEach((run, components) -> {
      Expr first = sections.scale().subscriptAt(run.first());
      Expr last = sections.scale().subscriptAt(run.last());
      Variable along = fresh.scalar("along", IntegerExprs.common(first.type(), last.type()));
      boolean isOne = run.first() == run.last();
      Expr at = isOne ? first : Access.of(along);
      List<Node> copies = new ArrayList<>();
      for (ComponentLayout.Block block : layout.blocksOf(components, fresh)) {
        Node one =
            copy.apply(sections.element(block.subscripts(), at), copyOf(block.number(), at, lane));
        copies.addAll(Build.nested(block.loops(), List.of(one)));
      }
      List<Node> body = forLanes.apply(copies);
      result.addAll(
          isOne
              ? body
              : List.of(
                  new Loop(
                      along,
                      first,
                      Bound.UP_TO,
                      last,
                      IntegerExprs.number(1),
                      body,
                      Execution.IN_ORDER,
                      Origin.GENERATED)));
    });
    return result;
  }
}
