package dev.afina.speculate.model;

import dev.afina.bytecode.lift.Inputs.Binding;
import dev.afina.bytecode.lift.Operators;
import dev.afina.bytecode.protocol.Message.ArrayAccess;
import dev.afina.bytecode.protocol.Slots;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.transform.Build;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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

  /** An equal statement may stand in two places. */
  private final Set<Node> unproven = new HashSet<>();

  Inspector(Chunk chunk, UnaryOperator<Expr> predict) {
    this.chunk = chunk;
    this.predict = predict;
    intervals = new IntervalAnalysis(chunk, code);
    read(chunk.limit());
    code.add(Exprs.store(noSideExit(), Exprs.real(1)));
    visit(chunk.root(), List.of());
    provenSafe.removeAll(unproven);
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

  private void visit(Node node, List<Expr> guards) {
    node.expressions().forEach(this::read);
    Optional<Expr> required = ExceptionAnalysis.requirementOf(node);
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
      case Node.Observe observe -> {
        boolean proven =
            required.isPresent()
                ? inspects(required.get(), guards)
                : guards.isEmpty()
                    && isBounded(observe.value())
                    && observe.value().walk().noneMatch(Expr.Conditional.class::isInstance);
        if (proven) {
          ExceptionAnalysis.elements(observe.value())
              .forEach(element -> recordAccess(element, ArrayAccess.Use.REQUIRE));
        }
        (proven ? provenSafe : unproven).add(observe);
      }
      default -> {}
    }
    if (node instanceof Node.If guard) {
      guard.whenTrue().forEach(child -> visit(child, Lists.append(guards, guard.condition())));
      guard
          .whenFalse()
          .forEach(child -> visit(child, Lists.append(guards, Rewrite.not(guard.condition()))));
    } else {
      node.children().forEach(child -> visit(child, guards));
    }
  }

  private Expr noSideExit() {
    return chunk.output(Exprs.integer(Slots.NO_SIDE_EXIT));
  }

  /**
   * Tests for the whole chunk that {@code condition} holds under {@code guards}. Returns false if
   * versions must test it as they run.
   */
  private boolean inspects(Expr condition, List<Expr> guards) {
    if (condition instanceof Expr.Call call && call.function().equals(Operators.NO_OVERFLOW)) {
      if (!isBounded(condition)
          || !call.arguments().stream().allMatch(part -> rangeOf(part).known())) {
        throw MissedReason.NOT_COUNTED.at(chunk.origin());
      }
      return true;
    }
    // Ranges know nothing of a guard on counters, as in `if (i > 0) get(i - 1)`.
    boolean narrowed =
        !chunk.isInvariant(condition)
            && guards.stream()
                .anyMatch(guard ->
                    !chunk.isInvariant(guard)
                        && intervals.surely(predict.apply(guard), false).isPresent());
    Optional<Expr> holds =
        narrowed || !isBounded(condition)
            ? Optional.empty()
            : intervals.surely(predict.apply(condition), true);
    holds.ifPresent(sure -> {
      Expr fails =
          guards.reversed().stream()
              .filter(chunk::isInvariant)
              .reduce(Rewrite.not(sure), (rest, guard) -> IntegerExprs.and(guard, rest));
      code.addAll(Build.when(fails, List.of(Exprs.store(noSideExit(), Exprs.real(0)))));
    });
    return holds.isPresent();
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
