package dev.afina.polyhedral.codegen;

import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Reduction;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Dependence;
import dev.afina.polyhedral.model.SourceLoop;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.schedule.Schedule.Grain;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.schedule.Schedule.Strip;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Temporary;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Writes the loops of a schedule, from the outside in. isl gives the bounds of each, with the
 * counters around it as parameters, so a loop of the schedule is one loop in the code.
 */
final class LoopGenerator {
  private final CodeBuilder builder;
  private final Locals locals;
  private final boolean vector;

  LoopGenerator(CodeBuilder builder, Locals locals, boolean vector) {
    this.builder = builder;
    this.locals = locals;
    this.vector = vector;
  }

  List<Node> write(Schedule schedule, CodegenState outer) {
    CodegenState state = outer.only(schedule.statements());
    List<Node> nodes = new ArrayList<>();
    if (state.instances().isEmpty()) {
      return nodes;
    }
    for (Temporary temporary : builder.model().expanded()) {
      if (!state.locations().containsKey(temporary.variable())
          && mustDeclare(temporary, schedule, state)) {
        state = locals.forCopies(temporary, schedule, state, nodes);
      }
    }
    nodes.addAll(
        switch (schedule) {
          case Schedule.Sequence sequence -> sequence(sequence.parts(), state);
          case Schedule.Leaf leaf -> leaf(leaf.statements(), state);
          case Strip strip -> strip(strip, state);
          case Schedule.Wavefront wavefront ->
              new WavefrontGenerator(
                      builder, locals, wavefront.spans(), inside -> write(wavefront.body(), inside))
                  .write(state);
          case Schedule.Pack pack ->
              new PackGenerator(builder, state)
                  .write(pack.operands(), inside -> write(pack.body(), inside));
          case Schedule.Jam jam ->
              new JamGenerator(jam, builder, locals, vector, rest -> write(jam.plain(), rest))
                  .write(state, jam.kernels());
        });
    return nodes;
  }

  /** A temporary is declared as deep as it can be, so that the fewest copies exist at once. */
  private boolean mustDeclare(Temporary temporary, Schedule schedule, CodegenState state) {
    List<Statement> users = state.only(builder.model().users(temporary.variable())).statements();
    List<Dependence> lives =
        state.pending().stream()
            .filter(dependence -> dependence.variable().equals(temporary.variable()))
            .toList();
    Predicate<Stream<Axis>> crosses = axes -> !axes.allMatch(axis -> axis.carriesNone(lives));
    return !users.isEmpty()
        && switch (schedule) {
          case Schedule.Sequence sequence ->
              sequence.parts().stream().noneMatch(part -> part.statements().containsAll(users));
          case Schedule.Leaf _ -> true;
          case Strip strip -> crosses.test(Stream.of(strip.axis()));
          case Schedule.Wavefront wavefront ->
              crosses.test(wavefront.spans().stream().map(Span::axis));
          case Schedule.Pack _ -> false;
          case Schedule.Jam jam ->
              temporary.variable().rank() > 0
                  || crosses.test(
                      Stream.concat(jam.block().stream().map(Span::axis), Stream.of(jam.inner())))
                  || !sharesOneInnermostLoop(users, jam.unjammed());
        };
  }

  private static boolean sharesOneInnermostLoop(List<Statement> users, Schedule schedule) {
    return switch (schedule) {
      case Strip strip -> sharesOneInnermostLoop(users, strip.body());
      case Schedule.Sequence sequence ->
          sequence.parts().stream().anyMatch(part -> sharesOneInnermostLoop(users, part));
      default -> schedule.statements().containsAll(users);
    };
  }

  private List<Node> sequence(List<Schedule> parts, CodegenState state) {
    LegalityCheck.inSequence(parts.stream().map(Schedule::statements).toList(), state);
    return parts.stream().flatMap(part -> write(part, state).stream()).toList();
  }

  private List<Node> leaf(List<Statement> statements, CodegenState outer) {
    LegalityCheck.inSequence(statements.stream().map(List::of).toList(), outer);
    List<Node> nodes = new ArrayList<>();
    CodegenState state = locals.forInstances(outer, nodes);
    for (Statement statement : statements) {
      if (state.instances().containsKey(statement)) {
        IntegerSet points = state.instancesOf(statement);
        Map<String, Term> values =
            builder.solve(points.and(state.context()), statement.dimensions());
        Term guard = points.projectOut(statement.dimensions()).condition(state.context());
        nodes.addAll(
            builder.guarded(
                guard,
                StatementInstance.at(state, statement, values, builder).withCounterVariables()));
      }
    }
    return nodes;
  }

  private List<Node> strip(Strip strip, CodegenState state) {
    if (strip.grain() == Grain.PANEL) {
      return panels(strip, state);
    }
    Axis axis = strip.axis();
    String name = builder.exprs().fresh();
    IntegerSet values = state.image(statement -> axis.value(statement).equalTo(Affine.of(name)));
    Range range = builder.range(values, name, state.context());
    BiFunction<CodegenState, Term, List<Node>> body =
        (inside, start) ->
            write(
                strip.body(),
                strip.grain() == Grain.POINT
                    ? inside
                    : inside.in(inside.scope().starting(axis, start.times(axis.sign()))));
    if (strip.grain() != Grain.BLOCK && range.hasAtMost(strip.width())) {
      return builder.guarded(
          range.guard(),
          body.apply(
              state.knowing(state.context().and(range.guard())),
              axis.descending() ? range.high() : range.low()));
    }
    Variable counter =
        strip.grain() == Grain.POINT
            ? locals.pointCounter(axis, state)
            : locals.counter(axis, strip.grain() == Grain.TILE ? "tile" : "jam", state);
    int step = strip.width() * axis.sign();
    LoopHeader header =
        new LoopHeader(
            builder,
            name,
            counter,
            range,
            step,
            builder.inside(state.context(), name, range.reachedBy(step), values),
            (statement, start) ->
                axis.value(statement).minus(start).times(axis.sign()).isOffsetIn(strip.width()));
    List<Node> inner = body.apply(header.enter(state), Affine.of(name));
    boolean innermost =
        strip.body() instanceof Schedule.Leaf
            && state.statements().stream().allMatch(LoopGenerator::hasNoLoop);
    boolean simd = vector && innermost;
    Threads threads = strip.threads() ? sharing(strip, state, innermost) : Threads.NONE;
    if (threads == Threads.NONE && !simd) {
      return header.around(inner, Execution.IN_ORDER, state);
    }
    List<Dependence> crossing = axis.crossing(state.pending());
    Optional<List<Reduction>> reductions = ReductionClauses.of(crossing, inner, state);
    if (reductions.isEmpty()) {
      return header.around(inner, threads, state);
    }
    return header.around(
        inner,
        new Execution(threads, simd, Locals.privates(inner), List.of(), reductions.get()),
        state.without(crossing));
  }

  /** Loops over panels: blocks that stay aligned to the start of their tile, even in a triangle. */
  private List<Node> panels(Strip strip, CodegenState state) {
    Axis axis = strip.axis();
    Term tile = state.scope().startOf(axis);
    Term panel = Affine.of(builder.exprs().fresh());
    UnaryOperator<Term> start = number -> tile.plus(number.times(strip.width()));
    BiFunction<Statement, Term, Term> inPanel =
        (statement, number) ->
            axis.time(statement).minus(start.apply(number)).isOffsetIn(strip.width());
    LoopHeader header =
        LoopHeader.numbered(
            builder,
            panel.names().findFirst().orElseThrow(),
            locals.counter(axis, "panel", state),
            state.image(statement -> inPanel.apply(statement, panel)),
            inPanel,
            state);
    CodegenState inside = header.enter(state);
    Scope scope = inside.scope().starting(axis, start.apply(panel)).inPanel(axis, panel);
    List<Node> inner = write(strip.body(), inside.in(scope));
    return header.around(inner, Execution.IN_ORDER, state);
  }

  private static boolean hasNoLoop(Statement statement) {
    return Uses.loops(statement.body()).findAny().isEmpty();
  }

  /** The OpenMP schedule. A dynamic one pays only for a loop with others inside. */
  private static Threads sharing(Strip strip, CodegenState state, boolean innermost) {
    // The outermost tiles of a deep nest are few and the last is short, so a static schedule is
    // uneven.
    if (strip.grain() == Grain.TILE
        && state.inUse().isEmpty()
        && state.statements().stream().anyMatch(statement -> statement.depth() > 2)) {
      return Threads.DYNAMIC;
    }
    boolean even =
        state.statements().stream()
            .allMatch(
                statement -> statement.space().loops().stream().allMatch(SourceLoop::rectangular));
    return even || innermost ? Threads.STATIC : Threads.DYNAMIC;
  }
}
