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
  private final CodeBuilder bench;
  private final Locals locals;
  private final boolean vector;

  LoopGenerator(CodeBuilder bench, Locals locals, boolean vector) {
    this.bench = bench;
    this.locals = locals;
    this.vector = vector;
  }

  List<Node> write(Schedule schedule, CodegenState outer) {
    CodegenState position = outer.only(schedule.statements());
    List<Node> nodes = new ArrayList<>();
    if (position.instances().isEmpty()) {
      return nodes;
    }
    for (Temporary temporary : bench.model().expanded()) {
      if (!position.cells().containsKey(temporary.variable())
          && mustDeclare(temporary, schedule, position)) {
        position = locals.forCopies(temporary, schedule, position, nodes);
      }
    }
    nodes.addAll(
        switch (schedule) {
          case Schedule.Sequence sequence -> sequence(sequence.parts(), position);
          case Schedule.Leaf leaf -> leaf(leaf.statements(), position);
          case Strip strip -> strip(strip, position);
          case Schedule.Wavefront wavefront ->
              new WavefrontGenerator(
                      bench, locals, wavefront.spans(), inside -> write(wavefront.body(), inside))
                  .write(position);
          case Schedule.Pack pack ->
              new PackGenerator(bench, position)
                  .write(pack.operands(), inside -> write(pack.body(), inside));
          case Schedule.Jam jam ->
              new JamGenerator(jam, bench, locals, vector, rest -> write(jam.plain(), rest))
                  .write(position, jam.kernels());
        });
    return nodes;
  }

  /** A temporary is declared as deep as it can be, so that the fewest copies exist at once. */
  private boolean mustDeclare(Temporary temporary, Schedule schedule, CodegenState position) {
    List<Statement> users = position.only(bench.model().users(temporary.variable())).statements();
    List<Dependence> lives =
        position.pending().stream()
            .filter(dependence -> dependence.variable().equals(temporary.variable()))
            .toList();
    Predicate<Stream<Axis>> crosses = axes -> !axes.allMatch(axis -> axis.isFreeOf(lives));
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

  private List<Node> sequence(List<Schedule> parts, CodegenState position) {
    LegalityCheck.inSequence(parts.stream().map(Schedule::statements).toList(), position);
    return parts.stream().flatMap(part -> write(part, position).stream()).toList();
  }

  private List<Node> leaf(List<Statement> statements, CodegenState outer) {
    LegalityCheck.inSequence(statements.stream().map(List::of).toList(), outer);
    List<Node> nodes = new ArrayList<>();
    CodegenState position = locals.forInstances(outer, nodes);
    for (Statement statement : statements) {
      if (position.instances().containsKey(statement)) {
        IntegerSet points = position.instancesOf(statement);
        Map<String, Term> values =
            bench.solve(points.and(position.context()), statement.dimensions());
        Term guard = points.forSome(statement.dimensions()).condition(position.context());
        nodes.addAll(
            bench.guarded(
                guard, StatementInstance.at(position, statement, values, bench).standingAlone()));
      }
    }
    return nodes;
  }

  private List<Node> strip(Strip strip, CodegenState position) {
    if (strip.grain() == Grain.PANEL) {
      return panels(strip, position);
    }
    Axis axis = strip.axis();
    String name = bench.symbols().fresh();
    IntegerSet values = position.image(statement -> axis.value(statement).equalTo(Affine.of(name)));
    Range range = bench.range(values, name, position.context());
    BiFunction<CodegenState, Term, List<Node>> body =
        (inside, start) ->
            write(
                strip.body(),
                strip.grain() == Grain.POINT
                    ? inside
                    : inside.in(inside.scope().starting(axis, start.times(axis.sign()))));
    if (strip.grain() != Grain.BLOCK && range.hasAtMost(strip.width())) {
      return bench.guarded(
          range.guard(),
          body.apply(
              position.knowing(position.context().and(range.guard())),
              axis.descending() ? range.high() : range.low()));
    }
    Variable counter =
        strip.grain() == Grain.POINT
            ? locals.pointCounter(axis, position)
            : locals.counter(axis, strip.grain() == Grain.TILE ? "tile" : "jam", position);
    int step = strip.width() * axis.sign();
    LoopHeader header =
        new LoopHeader(
            bench,
            name,
            counter,
            range,
            step,
            bench.inside(position.context(), name, range.reachedBy(step), values),
            (statement, start) ->
                axis.value(statement)
                    .minus(start)
                    .times(axis.sign())
                    .between(Affine.ZERO, Affine.of(strip.width() - 1L)));
    List<Node> inner = body.apply(header.enter(position), Affine.of(name));
    boolean innermost =
        strip.body() instanceof Schedule.Leaf
            && position.statements().stream().allMatch(LoopGenerator::hasNoLoop);
    boolean simd = vector && innermost;
    Threads threads = strip.threads() ? sharing(strip, position, innermost) : Threads.NONE;
    if (threads == Threads.NONE && !simd) {
      return header.around(inner, Execution.IN_ORDER, position);
    }
    List<Dependence> crossing = axis.crossing(position.pending());
    Optional<List<Reduction>> reductions = ReductionClauses.of(crossing, inner, position);
    if (reductions.isEmpty()) {
      return header.around(inner, threads, position);
    }
    return header.around(
        inner,
        new Execution(threads, simd, Locals.privates(inner), List.of(), reductions.get()),
        position.without(crossing));
  }

  /** Blocks that keep to the grid of the tile around them, even in a triangle. */
  private List<Node> panels(Strip strip, CodegenState position) {
    Axis axis = strip.axis();
    Term tile = position.scope().startOf(axis);
    Term panel = Affine.of(bench.symbols().fresh());
    UnaryOperator<Term> start = number -> tile.plus(number.times(strip.width()));
    BiFunction<Statement, Term, Term> inPanel =
        (statement, number) ->
            axis.time(statement)
                .minus(start.apply(number))
                .between(Affine.ZERO, Affine.of(strip.width() - 1L));
    LoopHeader header =
        LoopHeader.numbered(
            bench,
            panel.names().findFirst().orElseThrow(),
            locals.counter(axis, "panel", position),
            position.image(statement -> inPanel.apply(statement, panel)),
            inPanel,
            position);
    CodegenState inside = header.enter(position);
    Scope scope = inside.scope().starting(axis, start.apply(panel)).inPanel(axis, panel);
    List<Node> inner = write(strip.body(), inside.in(scope));
    return header.around(inner, Execution.IN_ORDER, position);
  }

  private static boolean hasNoLoop(Statement statement) {
    return Uses.loops(statement.body()).findAny().isEmpty();
  }

  /** Only a loop with others inside has iterations that are long enough to hand out one by one. */
  private static Threads sharing(Strip strip, CodegenState position, boolean innermost) {
    // There are few such tiles, and the last is short.
    if (strip.grain() == Grain.TILE
        && position.busy().isEmpty()
        && position.statements().stream().anyMatch(statement -> statement.depth() > 2)) {
      return Threads.DYNAMIC;
    }
    boolean even =
        position.statements().stream()
            .allMatch(
                statement -> statement.place().loops().stream().allMatch(SourceLoop::rectangular));
    return even || innermost ? Threads.STATIC : Threads.DYNAMIC;
  }
}
