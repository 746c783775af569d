package dev.afina.speculate.model;

import static dev.afina.speculate.model.Exprs.inInts;
import static dev.afina.speculate.model.Exprs.integer;
import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Operators;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Runs a jammed kernel on copies of the parts of rows that it uses. C2 cannot tell that two arrays
 * differ, so it vectorizes a loop only if all its elements have one subscript. Those of flat arrays
 * never do.
 */
record RowWindows(Chunk chunk) {
  private static final int LONGEST = 512;

  /** A shorter loop would run mostly in C2's scalar prologue and epilogue. */
  private static final int SHORTEST = 96;

  /**
   * With fewer operations for each window that is copied, the copies cost more than vectors gain.
   */
  private static final int OPERATIONS_PER_COPY = 4;

  List<Node> apply(List<Node> version) {
    return Rewrite.lists(
        version,
        nodes ->
            nodes.stream()
                .flatMap(node ->
                    (node instanceof Node.Loop loop && isVectorizable(loop)
                            ? onCopies(loop)
                            : List.of(node))
                        .stream())
                .toList());
  }

  /** Whether each iteration surely accesses the next elements, and passes no scalar on. */
  private static boolean isVectorizable(Node.Loop loop) {
    Set<Variable> own = Uses.declared(loop.body());
    Set<Variable> changed = Uses.modified(loop.body());
    return loop.step().equals(integer(1))
        && loop.bound() == Node.Bound.BELOW
        && loop.body().stream()
            .allMatch(node ->
                node instanceof Node.Declare
                    || (node instanceof Node.Assign assign
                        && (assign.written().variable().rank() > 0
                            || own.contains(assign.written().variable()))))
        && Uses.expressions(loop.body()).flatMap(Uses::conditionalOperands).findAny().isEmpty()
        && Uses.subexpressions(loop.body())
            .noneMatch(part -> part instanceof Expr.Call || part instanceof Expr.Conditional)
        && !Uses.boundsMention(loop, changed)
        && elements(loop).stream()
            .allMatch(element ->
                advances(element, loop.counter())
                    && element.subscripts().stream()
                        .noneMatch(subscript -> Uses.mentionsAny(subscript, changed)));
  }

  private static List<Access> elements(Node.Loop loop) {
    return Uses.accesses(loop.body())
        .filter(access -> access.variable().rank() > 0)
        .distinct()
        .toList();
  }

  private static boolean advances(Access element, Variable counter) {
    List<Expr> subscripts = element.subscripts();
    return LinearExpr.of(subscripts.getLast()).coefficient(counter).orElse(0) == 1
        && subscripts.subList(0, subscripts.size() - 1).stream()
            .noneMatch(row -> Uses.mentions(row, counter));
  }

  private List<Node> onCopies(Node.Loop loop) {
    List<Access> elements = elements(loop);
    List<Access> written =
        Uses.assignments(loop.body())
            .map(Node.Assign::written)
            .filter(elements::contains)
            .distinct()
            .toList();
    Expr lane = Exprs.difference(Access.of(loop.counter()), loop.first());
    List<Access> copied =
        elements.stream()
            .filter(element ->
                !LinearExpr.of(element.subscripts().getLast()).equals(LinearExpr.of(lane)))
            .toList();
    long copies = copied.size() + copied.stream().filter(written::contains).count();
    long operations =
        Uses.subexpressions(loop.body())
                .filter(part -> part instanceof Expr.Binary && part.type().rounds())
                .count()
            + Uses.assignments(loop.body()).filter(assign -> assign.update().isPresent()).count();
    boolean inStep =
        elements.stream()
                .map(element -> LinearExpr.of(element.subscripts().getLast()))
                .distinct()
                .count()
            == 1;
    if (written.isEmpty()
        || inStep
        || operations < OPERATIONS_PER_COPY * copies
        || copied.stream().anyMatch(element -> !element.type().rounds())) {
      return List.of(loop);
    }
    Expr count = inInts(Operator.SUBTRACT, loop.limit(), loop.first());
    Expr applies =
        IntegerExprs.and(
            Exprs.test(Operator.GREATER_EQUAL, count, integer(SHORTEST)),
            Exprs.test(Operator.LESS_EQUAL, count, integer(LONGEST)));
    for (Access store : written) {
      for (Access other : elements) {
        if (other.variable().equals(store.variable()) && !other.equals(store)) {
          applies =
              IntegerExprs.and(applies, areApart(start(store, loop), start(other, loop), count));
        }
      }
    }
    Map<Access, Variable> windows = new LinkedHashMap<>();
    List<Node> nodes = new ArrayList<>();
    for (Access element : copied) {
      Variable window = chunk.buffer("window", element.type(), 1);
      windows.put(element, window);
      nodes.add(new Node.Declare(window, List.of(LONGEST), Optional.empty()));
      nodes.add(copy(start(element, loop), new Access(window, List.of(integer(0))), count));
    }
    Variable place = chunk.temporary("place", Type.INT);
    List<Node> body =
        Rewrite.accesses(
            loop.body(),
            variable -> variable.rank() > 0,
            element -> {
              List<Expr> subscripts =
                  new ArrayList<>(
                      windows.containsKey(element) ? List.of(lane) : element.subscripts());
              subscripts.set(subscripts.size() - 1, Access.of(place));
              return new Access(windows.getOrDefault(element, element.variable()), subscripts);
            });
    body =
        Rewrite.replace(body, loop.counter(), inInts(Operator.ADD, loop.first(), Access.of(place)));
    nodes.add(
        loop.withCounter(place)
            .withRange(integer(0), Node.Bound.BELOW, count, integer(1))
            .withBody(body)
            .withExecution(Execution.IN_ORDER));
    written.stream()
        .filter(windows::containsKey)
        .forEach(store ->
            nodes.add(
                copy(
                    new Access(requireNonNull(windows.get(store)), List.of(integer(0))),
                    start(store, loop),
                    count)));
    return Build.either(applies, nodes, List.of(loop));
  }

  private static Access start(Access element, Node.Loop loop) {
    return element.map(subscript -> Rewrite.replace(subscript, loop.counter(), loop.first()));
  }

  /** The agent has tested that different rows of a written array are different objects. */
  private static Expr areApart(Access one, Access other, Expr count) {
    int last = one.subscripts().size() - 1;
    Expr distance =
        new Expr.Binary(
            Operator.SUBTRACT, one.subscripts().get(last), other.subscripts().get(last), Type.LONG);
    Expr apart =
        Exprs.test(
            Operator.OR,
            Exprs.test(Operator.GREATER_EQUAL, distance, count),
            Exprs.test(Operator.LESS_EQUAL, distance, IntegerExprs.negated(count)));
    for (int level = 0; level < last; level++) {
      apart =
          Exprs.test(
              Operator.OR,
              Exprs.test(
                  Operator.NOT_EQUAL, one.subscripts().get(level), other.subscripts().get(level)),
              apart);
    }
    return apart;
  }

  private static Node copy(Access from, Access to, Expr count) {
    return new Node.Observe(new Expr.Call(Operators.COPY, List.of(from, to, count), Type.INT));
  }
}
