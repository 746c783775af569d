package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Build;
import dev.afina.transform.Lists;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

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
record MicroKernel(
    Schedule.Jam jam,
    CodeBuilder builder,
    Locals locals,
    boolean vector,
    Function<CodegenState, List<Node>> plain) {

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
      Schedule.Jam jam, CodegenState state, Function<Span, Stream<Term>> steps) {
    List<List<Term>> points = List.of(List.of());
    for (Span span : jam.block()) {
      Term start = state.scope().startOf(span.axis());
      List<Term> values =
          steps.apply(span).map(step -> start.plus(step).times(span.axis().sign())).toList();
      List<List<Term>> shorter = points;
      points =
          jam.lanes() > 1
              ? shorter.stream()
                  .flatMap(point -> values.stream().map(value -> Lists.append(point, value)))
                  .toList()
              : values.stream()
                  .flatMap(value -> shorter.stream().map(point -> Lists.append(point, value)))
                  .toList();
    }
    return points;
  }

  List<Node> write(List<Statement> statements, String name, Range range, CodegenState outer) {
    LegalityCheck.inSequence(statements.stream().map(List::of).toList(), atOnePoint(outer));
    if (jam.lanes() > 1) {
      return inLanes(statements, name, range, outer);
    }
    Variable counter = locals.pointCounter(jam.inner(), outer);
    builder.exprs().bind(name, counter, range, 1);
    Body body = body(statements, name, range, Affine.ZERO, List.of(counter), outer);
    Execution execution =
        ReductionClauses.of(jam.inner().crossing(outer.pending()), body.nodes, outer)
            .filter(_ -> vector)
            .map(reductions ->
                new Execution(
                    Threads.NONE, true, Locals.privates(body.nodes), List.of(), reductions))
            .orElse(Execution.IN_ORDER);
    return guarded(
        body,
        body.around(builder.loop(counter, range, jam.inner().sign(), body.nodes, execution)),
        outer);
  }

  /**
   * The inner loop counts from 0 to a maximum with 0. That changes nothing, but gcc vectorizes an
   * outer loop only if it can see that the inner one is never empty.
   */
  private List<Node> inLanes(
      List<Statement> statements, String name, Range range, CodegenState outer) {
    Axis inner = jam.inner();
    Axis across = jam.block().getLast().axis();
    LegalityCheck.independent(across, outer);
    Variable laneCounter = locals.counter(across, "lane", outer);
    Variable stepCounter = locals.counter(inner, "step", outer.using(laneCounter));
    Range steps =
        new Range(
            Operation.TRUE,
            Affine.ZERO,
            Operation.of(Operation.Kind.MAX, range.high().minus(range.low()), Affine.ZERO));
    List<Node> nodes = new ArrayList<>();
    Term start = inner.descending() ? range.high() : range.low();
    if (!(start instanceof Affine)) {
      Variable from =
          builder.names().variable(stepCounter, "from", stepCounter.type(), Shape.SCALAR);
      nodes.add(Build.declare(from, builder.exprs().write(start)));
      start = bound(from, range);
    }
    builder.exprs().define(name, start.plus(bound(stepCounter, steps).times(inner.sign())));
    Body body =
        body(
            statements,
            name,
            range,
            bound(laneCounter, lanes()),
            List.of(laneCounter, stepCounter),
            outer);
    List<Node> lane =
        body.around(builder.loop(stepCounter, steps, 1, body.nodes, Execution.IN_ORDER));
    Execution execution = Execution.inLanes(jam.lanes(), Locals.privates(lane));
    nodes.addAll(guarded(body, builder.loop(laneCounter, lanes(), 1, lane, execution), outer));
    return nodes;
  }

  private Range lanes() {
    return new Range(Operation.TRUE, Affine.ZERO, Affine.of(jam.lanes() - 1L));
  }

  private Term bound(Variable variable, Range range) {
    String name = builder.exprs().fresh();
    builder.exprs().bind(name, variable, range, 1);
    return Affine.of(name);
  }

  /**
   * What one iteration runs.
   *
   * @param allPass a condition on data that must have been found true before the loop
   */
  private record Body(List<Node> nodes, ScalarReplacement scalars, Optional<Expr> allPass) {
    List<Node> around(List<Node> loop) {
      return Build.joined(scalars.before(), Build.joined(loop, scalars.after()));
    }
  }

  private Body body(
      List<Statement> statements,
      String name,
      Range range,
      Term lane,
      List<Variable> counters,
      CodegenState outer) {
    List<Node> nodes = new ArrayList<>();
    CodegenState state = locals.forInstances(outer.using(counters.getLast()), nodes);
    IntegerSet running =
        state.context().and(range.contains(Affine.of(name))).and(lanes().contains(lane));
    List<StatementInstance> instances = instances(statements, name, lane, running, state);
    Optional<Expr> allPass = invariantGuards(instances, counters);
    ScalarReplacement scalars =
        new ScalarReplacement(
            allPass.isEmpty()
                ? instances
                : instances.stream().map(StatementInstance::pastGuard).toList(),
            name,
            running,
            builder);
    nodes.addAll(scalars.body());
    return new Body(nodes, scalars, allPass);
  }

  private List<Node> guarded(Body body, List<Node> jammed, CodegenState outer) {
    return body.allPass.map(test -> Build.either(test, jammed, plain.apply(outer))).orElse(jammed);
  }

  private List<StatementInstance> instances(
      List<Statement> statements, String name, Term lane, IntegerSet running, CodegenState state) {
    Span last = jam.block().getLast();
    List<StatementInstance> instances = new ArrayList<>();
    for (List<Term> copy :
        points(
            jam,
            state,
            span ->
                span.equals(last)
                    ? LongStream.range(0, span.width() / jam.lanes())
                        .mapToObj(vector -> lane.plus(vector * jam.lanes()))
                    : LongStream.range(0, span.width()).mapToObj(Affine::of))) {
      for (Statement statement : statements) {
        IntegerSet point =
            state.instancesOf(statement).and(running).and(at(jam, statement, copy, name));
        if (!running.isSubsetOf(point.projectOut(statement.dimensions()))) {
          throw MissedReason.NO_LOOP_FOUND.at(builder.origin());
        }
        instances.add(
            StatementInstance.at(
                state, statement, builder.solve(point, statement.dimensions()), builder));
      }
    }
    return instances;
  }

  /** A test such as {@code b(l, j) /= 0} can be made for all copies at once, before the loop. */
  private Optional<Expr> invariantGuards(
      List<StatementInstance> instances, List<Variable> counters) {
    List<Node> body =
        Statement.bodies(instances.stream().map(StatementInstance::statement).distinct().toList());
    List<Expr> guards =
        instances.stream()
            .flatMap(instance -> instance.guard().map(instance::write).stream())
            .distinct()
            .toList();
    boolean invariant =
        guards.stream().noneMatch(guard -> Uses.mentionsAny(guard, counters))
            && instances.stream()
                .flatMap(instance -> instance.guard().stream())
                .flatMap(Uses::reads)
                .noneMatch(read -> builder.model().conflicts().mayWrite(body, read));
    return guards.stream().reduce(IntegerExprs::and).filter(_ -> invariant);
  }

  /** {@code state} with only the dependences within one copy, in one iteration. */
  private CodegenState atOnePoint(CodegenState state) {
    List<Affine> names =
        IntStream.range(0, jam.block().size()).mapToObj(k -> Affine.of("copy" + k)).toList();
    return state.where(state.context(), statement -> at(jam, statement, names, "iteration"));
  }
}
