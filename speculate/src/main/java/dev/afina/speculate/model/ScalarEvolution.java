package dev.afina.speculate.model;

import static java.util.Objects.requireNonNull;

import dev.afina.bytecode.lift.Inputs;
import dev.afina.bytecode.lift.Operators;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Replaces each read of an index variable by its value in terms of counters and inputs, and gives
 * each uncounted loop its trips. Java's ints form a ring, so such a closed form is right even where
 * they wrap. All assignments stay, for {@link DeadIndices}.
 */
final class ScalarEvolution {
  private static final int LARGEST_INLINED = 100;

  private final Inputs inputs;
  private final Set<Variable> tracked;
  private final Set<Variable> assigned;

  /**
   * A loop in closed form.
   *
   * @param premises what must hold before it, for its trips to be those of the original
   * @param inductions the variables that each iteration moves by one amount
   */
  record Solved(List<Node> premises, Node.Loop loop, Map<Variable, Induction> inductions) {}

  /** A variable that is {@code start + trips * step} after some trips. */
  record Induction(Expr start, Expr step) {
    Expr after(Expr trips) {
      return IntegerExprs.plus(
          start,
          step instanceof Expr.IntegerLiteral factor
              ? IntegerExprs.times(factor.value(), trips)
              : Exprs.inInts(Operator.MULTIPLY, trips, step));
    }
  }

  private ScalarEvolution(Node.Loop root, Inputs inputs) {
    this.inputs = inputs;
    assigned = Uses.changed(List.of(root));
    assigned.removeAll(Uses.counters(List.of(root)));
    tracked = IndexExpressions.variablesOf(List.of(root));
    tracked.retainAll(assigned);
  }

  static Solved of(Node.Loop root, Inputs inputs) {
    ScalarEvolution evolution = new ScalarEvolution(root, inputs);
    Map<Variable, Expr> known = new HashMap<>();
    for (Variable variable : Uses.changed(List.of(root))) {
      if (evolution.tracked.contains(variable) && variable.home() == Variable.Home.OUTSIDE) {
        known.put(variable, Expr.Access.of(inputs.initialValueOf(variable)));
      }
    }
    return evolution.solve(root, known);
  }

  static boolean isLoopTest(Node node) {
    return node instanceof Node.If test && test.whenFalse().contains(new Node.Break());
  }

  /** Rewrites {@code nodes}, and brings the {@code known} values up to their end. */
  private List<Node> list(List<Node> nodes, Map<Variable, Expr> known) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      switch (node) {
        case Node.Loop loop -> result.addAll(loop(loop, known));
        case Node.If guard -> result.add(branch(guard, known));
        case Node.Assign assign -> result.add(assign(assign, known));
        default -> result.add(Rewrite.expressions(node, expr -> substituted(expr, known)));
      }
    }
    return result;
  }

  private static Expr substituted(Expr expr, Map<Variable, Expr> known) {
    Expr value = expr instanceof Expr.Access read ? known.get(read.variable()) : null;
    return value != null ? value : expr.map(operand -> substituted(operand, known));
  }

  private Node assign(Node.Assign assign, Map<Variable, Expr> known) {
    Expr.Access target = assign.written();
    Expr whole =
        substituted(
            assign
                .update()
                .<Expr>map(update -> IntegerExprs.combine(update, target, assign.value()))
                .orElse(assign.value()),
            known);
    Node rewritten =
        new Node.Assign(
            target.map(subscript -> substituted(subscript, known)),
            assign.update(),
            substituted(assign.value(), known),
            assign.origin());
    known.remove(target.variable());
    if (tracked.contains(target.variable())
        && whole.type().equals(target.type())
        && isClosed(whole)) {
      known.put(target.variable(), whole);
      return new Node.Assign(target, Optional.empty(), whole, assign.origin());
    }
    return rewritten;
  }

  private boolean isClosed(Expr value) {
    return !Uses.mentionsAny(value, assigned) && value.walk().count() <= LARGEST_INLINED;
  }

  private Node branch(Node.If guard, Map<Variable, Expr> known) {
    Expr condition = substituted(guard.condition(), known);
    Map<Variable, Expr> otherwise = new HashMap<>(known);
    Node rewritten =
        new Node.If(
            condition,
            list(guard.whenTrue(), known),
            list(guard.whenFalse(), otherwise),
            guard.origin());
    known.keySet().retainAll(otherwise.keySet());
    known.replaceAll((variable, value) ->
        value.equals(otherwise.get(variable))
            ? value
            : new Expr.Conditional(
                condition, value, otherwise.getOrDefault(variable, value), value.type()));
    known.values().removeIf(value -> !isClosed(value));
    return rewritten;
  }

  private List<Node> loop(Node.Loop written, Map<Variable, Expr> known) {
    Solved solved = solve(written, known);
    List<Node> nodes = new ArrayList<>(solved.premises());
    nodes.add(solved.loop());
    known.keySet().removeAll(Uses.changed(written.body()));
    boolean uncounted = written.limit().equals(Operators.UNCOUNTED);
    Optional<LoopTrips> trips =
        uncounted || solved.inductions().isEmpty()
            ? Optional.empty()
            : LoopTrips.of(solved.loop()).filter(counted -> isClosed(counted.count()));
    trips.ifPresent(counted -> nodes.addAll(0, counted.premises()));
    if (uncounted || trips.isPresent()) {
      Expr count = trips.map(LoopTrips::count).orElse(solved.loop().limit());
      Expr done = atLeastZero(count, nodes);
      solved
          .inductions()
          .forEach((variable, induction) ->
              nodes.add(
                  assign((Node.Assign) Build.assign(variable, induction.after(done)), known)));
    }
    if (uncounted) {
      // The header runs once more, for the test that fails.
      nodes.addAll(
          list(written.body().stream().takeWhile(node -> !isLoopTest(node)).toList(), known));
    }
    return nodes;
  }

  /**
   * Trips that are the same throughout the nest are required not to be negative, so that strides
   * made from them stay plain.
   */
  private Expr atLeastZero(Expr count, List<Node> nodes) {
    if (Uses.reads(count).anyMatch(read -> read.home() == Variable.Home.NEST)) {
      return Exprs.inInts(Operator.MAX, count, Exprs.integer(0));
    }
    nodes.addFirst(Operators.require(Exprs.test(Operator.GREATER_EQUAL, count, Exprs.integer(0))));
    return count;
  }

  private Solved solve(Node.Loop written, Map<Variable, Expr> before) {
    Map<Variable, Expr> known = new HashMap<>(before);
    known.keySet().removeAll(Uses.changed(written.body()));
    // A dry run, in which a symbol stands for what each variable is at the top of an iteration.
    Map<Variable, Variable> symbols = new LinkedHashMap<>();
    Map<Variable, Expr> atEnd = new HashMap<>(known);
    for (Variable variable : Uses.changed(written.body())) {
      if (before.containsKey(variable) && variable.type().equals(Type.INT)) {
        Variable symbol = inputs.temporary(variable.name(), Type.INT);
        symbols.put(variable, symbol);
        atEnd.put(variable, Expr.Access.of(symbol));
      }
    }
    List<Node> dryRun = symbols.isEmpty() ? List.of() : list(written.body(), atEnd);
    List<Variable> varying =
        Stream.concat(symbols.values().stream(), Stream.of(written.counter())).toList();
    Node.Loop header =
        written.withRange(
            substituted(written.first(), before),
            written.bound(),
            substituted(written.limit(), known),
            substituted(written.step(), known));
    Map<Variable, Induction> inductions = new LinkedHashMap<>();
    Map<Variable, Induction> bySymbol = new HashMap<>();
    Optional<Expr> done = LoopTrips.done(header, this::isClosed);
    symbols.forEach((variable, symbol) -> {
      Expr last = atEnd.get(variable);
      Expr step = last == null ? null : Exprs.difference(last, Expr.Access.of(symbol));
      if (step != null && !Uses.mentionsAny(step, varying) && done.isPresent()) {
        Induction induction = new Induction(requireNonNull(before.get(variable)), step);
        inductions.put(variable, induction);
        bySymbol.put(symbol, induction);
        known.put(variable, induction.after(done.get()));
      }
    });
    List<Node> body =
        list(written.body().stream().filter(node -> !isLoopTest(node)).toList(), known);
    if (!written.limit().equals(Operators.UNCOUNTED)) {
      return new Solved(List.of(), header.withBody(body), inductions);
    }
    LoopTrips trips =
        dryRun.stream()
            .filter(ScalarEvolution::isLoopTest)
            .findFirst()
            .map(test -> ((Node.If) test).condition())
            .filter(this::isClosed)
            .filter(_ ->
                written.body().stream()
                    .takeWhile(node -> !isLoopTest(node))
                    .allMatch(node -> node.depth() == 0))
            .flatMap(test -> LoopTrips.whileHolds(test, bySymbol, varying))
            .orElseThrow(() -> MissedReason.NOT_COUNTED.at(written.origin()));
    return new Solved(
        trips.premises(),
        header
            .withRange(header.first(), header.bound(), trips.count(), header.step())
            .withBody(body),
        inductions);
  }
}
