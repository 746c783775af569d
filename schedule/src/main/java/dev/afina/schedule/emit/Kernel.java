package dev.afina.schedule.emit;

import dev.afina.nest.Expr.IntegerLiteral;
import dev.afina.nest.Shape;
import dev.afina.nest.Expr.Access;
import dev.afina.schedule.term.Affine;
import java.util.ArrayList;
import dev.afina.schedule.tree.Build;
import dev.afina.nest.Execution;
import dev.afina.nest.Expr;
import java.util.function.Function;
import dev.afina.nest.Node.If;
import java.util.stream.IntStream;
import dev.afina.schedule.isl.IntegerSet;
import java.util.List;
import java.util.stream.LongStream;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Node;
import dev.afina.schedule.term.Operation;
import dev.afina.nest.Operator;
import java.util.Optional;
import dev.afina.nest.Origin;
import java.util.function.Predicate;
import dev.afina.schedule.term.Range;
import dev.afina.schedule.arrange.Schedule;
import java.util.Set;
import dev.afina.schedule.arrange.Schedule.Span;
import dev.afina.schedule.model.Statement;
import java.util.stream.Stream;
import dev.afina.schedule.term.Term;
import dev.afina.schedule.tree.Uses;
import dev.afina.nest.Variable;
/**
 * The loop of a full block, with all its copies of the statements. It has one of two shapes:
 *
 * <pre>
 * load operands; vector loop { load; copies; store }
 * vector of lanes { load; loop { copies }; store }
 * </pre>
 *
 * @param plain writes the same instances without unrolling
 */
record Kernel(
    Schedule.Jam jam,
    Workbench bench,
    Locals locals,
    boolean vector,
    Function<Position, List<Node>> plain) {

  /** Whether an instance is the one of {@code copy}, in the iteration {@code name}. */
  static Term at(Schedule.Jam jam, Statement statement, List<? extends Term> copy, String name) {
    return Term.equal(jam.block().stream().map(span -> span.axis().value(statement)).toList(), copy)
        .and(jam.inner().value(statement).equalTo(Affine.of(name)));
  }

  /**
   * The values of the block's axes, for all combinations of some {@code steps} into each.
   *
   * <p>The axis along which neighbouring copies write different elements varies fastest, so that
   * they need not wait for each other. That is the first, or with lanes the last.
   */
  static List<List<Term>> points(
      Schedule.Jam jam, Position position, Function<Span, Stream<Term>> steps) {
    List<List<Term>> points = List.of(List.of());
    for (Span span : jam.block()) {
      Term start = position.scope().startOf(span.axis());
      List<Term> values =
          steps.apply(span).map(step -> start.plus(step).times(span.axis().sign())).toList();
      List<List<Term>> shorter = points;
      points =
          jam.lanes() > 1
              ? shorter.stream()
                  .flatMap(point -> values.stream().map(value -> extended(point, value)))
                  .toList()
              : values.stream()
                  .flatMap(value -> shorter.stream().map(point -> extended(point, value)))
                  .toList();
    }
    return points;
  }

  private static List<Term> extended(List<Term> point, Term value) {
    return Stream.concat(point.stream(), Stream.of(value)).toList();
  }

  List<Node> write(List<Statement> statements, String name, Range range, Position outer) {
    Proof.inSequence(statements.stream().map(List::of).toList(), atOnePoint(outer));
    Variable counter = locals.pointCounter(jam.inner(), outer);
    bench.symbols().bind(name, counter, range, 1);
    Position inside = outer.using(counter);
    Span last = jam.block().getLast();
    Range lanes = new Range(Operation.TRUE, Affine.ZERO, Affine.of(jam.lanes() - 1L));
    Optional<Variable> laneCounter =
        Optional.of(last).filter(_ -> jam.lanes() > 1).map(span -> locals.counter(span.axis(), "lane", inside));
    String laneName = bench.symbols().fresh();
    laneCounter.ifPresent(found -> bench.symbols().bind(laneName, found, lanes, 1));
    Term lane = laneCounter.isPresent() ? Affine.of(laneName) : Affine.ZERO;

    List<Node> body = new ArrayList<>();
    Position position = locals.forInstances(inside, body);
    IntegerSet running =
        position.context().and(range.contains(Affine.of(name))).and(lanes.contains(lane));
    List<Instance> instances = instances(statements, name, lane, running, position);
    Optional<Expr> allPass =
        invariantGuards(instances, Stream.concat(Stream.of(counter), laneCounter.stream()).toList());
    ScalarReplacement replaced =
        new ScalarReplacement(
            allPass.isEmpty() ? instances : instances.stream().map(Instance::pastGuard).toList(),
            name,
            running,
            bench);
    body.addAll(replaced.body());
    Execution execution = laneCounter.isPresent() ? Execution.IN_ORDER : execution(body, position);
    List<Node> loop = bench.loop(counter, range, jam.inner().sign(), body, execution);
    Function<List<Node>, List<Node>> withLoads =
        nodes -> Build.joined(replaced.before(), Build.joined(nodes, replaced.after()));
    if (laneCounter.isPresent()) {
      Proof.independent(last.axis(), position);
    }
    List<Node> jammed =
        laneCounter.isPresent()
            ? inLanes(laneCounter.get(), lanes, (Loop) loop.getFirst(), withLoads)
            : withLoads.apply(loop);
    return allPass.isEmpty()
        ? jammed
        : List.of(new If(allPass.get(), jammed, plain.apply(outer), Origin.GENERATED));
  }

  private List<Instance> instances(
      List<Statement> statements, String name, Term lane, IntegerSet running, Position position) {
    Span last = jam.block().getLast();
    List<Instance> instances = new ArrayList<>();
    for (List<Term> copy :
        points(
            jam,
            position,
            span ->
                span.equals(last)
                    ? LongStream.range(0, span.width() / jam.lanes())
                        .mapToObj(vector -> lane.plus(vector * jam.lanes()))
                    : LongStream.range(0, span.width()).mapToObj(Affine::of))) {
      for (Statement statement : statements) {
        IntegerSet point =
            position.instancesOf(statement).and(running).and(at(jam, statement, copy, name));
        if (!running.isSubsetOf(point.forSome(statement.dimensions()))) {
          throw Obstacle.NO_LOOP_FOUND.at(bench.origin());
        }
        instances.add(
            Instance.at(position, statement, bench.solve(point, statement.dimensions()), bench));
      }
    }
    return instances;
  }

  private Execution execution(List<Node> body, Position position) {
    return Reductions.of(jam.inner().crossing(position.pending()), body, position)
        .filter(_ -> vector)
        .map(reductions ->
            new Execution(
                Execution.Threads.NONE, true, Locals.privates(body), List.of(), reductions))
        .orElse(Execution.IN_ORDER);
  }

  /**
   * gcc vectorizes an outer loop only if it has just seen that the inner one is not empty, by a test
   * of the very variables that bound it.
   */
  private List<Node> inLanes(
      Variable counter, Range lanes, Loop inner, Function<List<Node>, List<Node>> withLoads) {
    List<Node> nodes = new ArrayList<>();
    Expr first = named(inner.first(), inner.counter(), "from", nodes);
    Expr limit = named(inner.limit(), inner.counter(), "to", nodes);
    List<Node> body =
        withLoads.apply(List.of(inner.withRange(first, inner.bound(), limit, inner.step())));
    Operator goesOn =
        switch (inner.bound()) {
          case BELOW -> Operator.LESS;
          case DOWN_TO -> Operator.GREATER_EQUAL;
          default -> Operator.LESS_EQUAL;
        };
    Execution execution = new Execution(Execution.Threads.NONE, true, Locals.privates(body));
    nodes.addAll(
        Build.when(
            Symbols.logic(goesOn, first, limit), bench.loop(counter, lanes, 1, body, execution)));
    return nodes;
  }

  private Expr named(Expr bound, Variable counter, String suffix, List<Node> declarations) {
    if (bound instanceof IntegerLiteral
        || (bound instanceof Access access && access.variable().home() == Variable.Home.NEST)) {
      return bound;
    }
    Variable copy = bench.names().variable(counter, suffix, counter.type(), Shape.SCALAR);
    declarations.add(Build.declare(copy, bound));
    return Access.of(copy);
  }

  /** A test such as {@code b(l, j) /= 0} can be made for all copies at once, before the loop. */
  private Optional<Expr> invariantGuards(List<Instance> instances, List<Variable> counters) {
    Set<Variable> written =
        Uses.changed(
            instances.stream().flatMap(instance -> instance.statement().body().stream()).toList());
    Predicate<Access> changes =
        read ->
            written.stream()
                .anyMatch(variable ->
                    bench.model().conflicts().mayShareStorage(read.variable(), variable));
    List<Expr> guards =
        instances.stream()
            .flatMap(instance -> instance.guard().map(instance::write).stream())
            .distinct()
            .toList();
    boolean invariant =
        guards.stream().noneMatch(guard -> Uses.mentionsAny(guard, Set.copyOf(counters)))
            && instances.stream()
                .flatMap(instance -> instance.guard().stream())
                .flatMap(Uses::accesses)
                .noneMatch(changes);
    return guards.stream()
        .reduce((a, b) -> Symbols.logic(Operator.AND, a, b))
        .filter(_ -> invariant);
  }

  /** {@code position} with only the dependences within one copy, in one iteration. */
  private Position atOnePoint(Position position) {
    List<Affine> names =
        IntStream.range(0, jam.block().size()).mapToObj(k -> Affine.of("copy" + k)).toList();
    return position.where(position.context(), statement -> at(jam, statement, names, "iteration"));
  }
}
