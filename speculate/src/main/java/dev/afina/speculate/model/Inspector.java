package dev.afina.speculate.model;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates the inspection, which finds the box of elements that a chunk accesses per array. */
final class Inspector {
  private final Chunk chunk;
  private final UnaryOperator<Expr> predict;
  private final List<Node> code = new ArrayList<>();
  private final IntervalAnalysis intervals;
  private final Map<ArrayAccess, List<IntervalAnalysis.Range>> boxes = new LinkedHashMap<>();
  private final Set<Node> provenSafe = new HashSet<>();

  Inspector(Chunk chunk, UnaryOperator<Expr> predict) {
    this.chunk = chunk;
    this.predict = predict;
    intervals = new IntervalAnalysis(chunk, code);
    read(chunk.limit());
    visit(chunk.root(), false);
    int place = Slots.BOUNDS;
    for (IntervalAnalysis.Range range : boxes.values().stream().flatMap(List::stream).toList()) {
      code.add(Exprs.store(chunk.output(Exprs.integer(place++)), range.low()));
      code.add(Exprs.store(chunk.output(Exprs.integer(place++)), range.high()));
    }
  }

  List<Node> code() {
    return code;
  }

  /** An array's box for reading includes its box for writing. */
  List<ArrayAccess> accesses() {
    return List.copyOf(boxes.keySet());
  }

  /**
   * Whether the agent's test of the boxes shows that the value cannot throw, so versions skip it.
   */
  boolean provesSafe(Node.Observe observe) {
    return provenSafe.contains(observe);
  }

  private void visit(Node node, boolean guarded) {
    node.expressions().forEach(this::read);
    switch (node) {
      case Node.Loop loop ->
          intervals.enter(
              loop.withRange(
                  predict.apply(loop.first()),
                  loop.bound(),
                  predict.apply(loop.limit()),
                  predict.apply(loop.step())));
      case Node.Assign assign when assign.written().variable().rank() > 0 ->
          recordAccess(assign.written(), ArrayAccess.Use.WRITE);
      case Node.Observe observe when !guarded && isBounded(observe.value()) -> {
        ExceptionAnalysis.elements(observe.value())
            .forEach(element -> recordAccess(element, ArrayAccess.Use.REQUIRE));
        provenSafe.add(observe);
      }
      default -> {}
    }
    node.children().forEach(child -> visit(child, guarded || node instanceof Node.If));
  }

  private void read(Expr expr) {
    ExceptionAnalysis.elements(expr)
        .forEach(element -> recordAccess(element, ArrayAccess.Use.READ));
    // The sides of a comparison must not wrap either.
    predict
        .apply(expr)
        .walk()
        .filter(part -> part.type().kind() == Type.Kind.BOOLEAN)
        .forEach(test -> test.operands().forEach(intervals::of));
  }

  private boolean isBounded(Expr value) {
    return !ExceptionAnalysis.mayDivideByZero(value)
        && value.walk().noneMatch(Expr.Conditional.class::isInstance)
        && ExceptionAnalysis.elements(value)
            .flatMap(element -> element.subscripts().stream())
            .allMatch(subscript -> rangeOf(subscript).known());
  }

  private IntervalAnalysis.Range rangeOf(Expr subscript) {
    return intervals.of(predict.apply(subscript));
  }

  /** Reading a length accesses the row, but none of its elements. */
  private void recordAccess(Expr.Access element, ArrayAccess.Use use) {
    Binding array = chunk.bindingOf(element.variable());
    int rank = array.descriptor().lastIndexOf('[') + 1;
    List<IntervalAnalysis.Range> box =
        Stream.concat(
                element.subscripts().stream().map(this::rangeOf),
                Stream.generate(() -> IntervalAnalysis.EMPTY))
            .limit(rank)
            .toList();
    boxes.merge(
        new ArrayAccess(array.slot(), rank, use),
        box,
        (old, more) ->
            IntStream.range(0, rank)
                .mapToObj(level -> intervals.hull(old.get(level), more.get(level)))
                .toList());
  }
}
