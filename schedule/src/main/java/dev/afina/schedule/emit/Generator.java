package dev.afina.schedule.emit;

import dev.afina.nest.Execution;
import dev.afina.nest.Execution.Threads;
import dev.afina.nest.Node;
import dev.afina.nest.Variable;
import dev.afina.schedule.arrange.Axis;
import dev.afina.schedule.arrange.Schedule;
import dev.afina.schedule.arrange.Schedule.Grain;
import dev.afina.schedule.arrange.Schedule.Span;
import dev.afina.schedule.arrange.Schedule.Strip;
import dev.afina.schedule.isl.IntegerSet;
import dev.afina.schedule.model.Dependence;
import dev.afina.schedule.model.SourceLoop;
import dev.afina.schedule.model.Statement;
import dev.afina.schedule.term.Affine;
import dev.afina.schedule.term.Operation;
import dev.afina.schedule.term.Range;
import dev.afina.schedule.term.Term;
import dev.afina.schedule.tree.Temporary;
import dev.afina.schedule.tree.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Writes the loops of a schedule, from the outside in. isl gives the bounds of each, with the
 * counters around it as parameters, so a loop of the schedule is one loop in the code.
 */
final class Generator {
  private final Workbench bench;
  private final Locals locals;
  private final boolean vector;

  Generator(Workbench bench, Locals locals, boolean vector) {
    this.bench = bench;
    this.locals = locals;
    this.vector = vector;
  }

  List<Node> write(Schedule schedule, Position outer) {
    Position position = outer.only(schedule.statements());
    List<Node> nodes = new ArrayList<>();
    if (position.instances().isEmpty()) {
      return nodes;
    }
    for (Temporary temporary : bench.model().expanded()) {
      if (!position.cells().containsKey(temporary.variable())
          && mustDeclare(temporary, schedule, position)) {
        position = locals.forCopies(temporary, position, nodes);
      }
    }
    nodes.addAll(
        switch (schedule) {
          case Schedule.Sequence sequence -> sequence(sequence.parts(), position);
          case Schedule.Leaf leaf -> leaf(leaf.statements(), position);
          case Strip strip -> strip(strip, position);
          case Schedule.Wavefront wavefront -> wavefront(wavefront, position);
          case Schedule.Jam jam ->
              new Jammer(jam, bench, locals, vector, rest -> write(jam.plain(), rest))
                  .write(position, jam.kernels());
        });
    return nodes;
  }

  /** A temporary is declared as deep as it can be, so that the fewest copies exist at once. */
  private boolean mustDeclare(Temporary temporary, Schedule schedule, Position position) {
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
              crosses.test(Stream.of(wavefront.first().axis(), wavefront.second().axis()));
          case Schedule.Jam jam ->
              crosses.test(
                      Stream.concat(jam.block().stream().map(Span::axis), Stream.of(jam.inner())))
                  || !sharesOneInnermostLoop(users, jam.plain());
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

  private List<Node> sequence(List<Schedule> parts, Position position) {
    Proof.inSequence(parts.stream().map(Schedule::statements).toList(), position);
    return parts.stream().flatMap(part -> write(part, position).stream()).toList();
  }

  private List<Node> leaf(List<Statement> statements, Position outer) {
    Proof.inSequence(statements.stream().map(List::of).toList(), outer);
    List<Node> nodes = new ArrayList<>();
    Position position = locals.forInstances(outer, nodes);
    for (Statement statement : statements) {
      if (position.instances().containsKey(statement)) {
        IntegerSet points = position.instancesOf(statement);
        Map<String, Term> values =
            bench.solve(points.and(position.context()), statement.dimensions());
        Term guard = points.forSome(statement.dimensions()).condition(position.context());
        nodes.addAll(
            bench.guarded(
                guard, new Instance(statement, values, position.cells(), bench).standingAlone()));
      }
    }
    return nodes;
  }

  private List<Node> strip(Strip strip, Position position) {
    Axis axis = strip.axis();
    String name = bench.symbols().fresh();
    IntegerSet values = position.image(statement -> axis.value(statement).equalTo(Affine.of(name)));
    Range range = bench.range(values, name, position.context());
    if (strip.grain() != Grain.BLOCK && range.hasAtMost(strip.width())) {
      return bench.guarded(
          range.guard(),
          write(strip.body(), position.knowing(position.context().and(range.guard()))));
    }
    Variable counter =
        switch (strip.grain()) {
          case TILE -> locals.counter(axis, "tile", position);
          case BLOCK -> locals.counter(axis, "jam", position);
          case POINT -> locals.pointCounter(axis, position);
        };
    int step = strip.width() * axis.sign();
    Header header =
        new Header(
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
    boolean innermost =
        strip.body() instanceof Schedule.Leaf
            && position.statements().stream().allMatch(Generator::hasNoLoop);
    return loop(
        header,
        strip.threads() ? sharing(position, innermost) : Threads.NONE,
        vector && innermost && axis.isFreeOf(position.pending()),
        position,
        inside ->
            write(
                strip.body(), strip.grain() == Grain.BLOCK ? inside.inBlock(axis, name) : inside));
  }

  // Tile (a, b) runs in wave a + b.
  private List<Node> wavefront(Schedule.Wavefront wavefront, Position position) {
    Span rows = wavefront.first();
    Span columns = wavefront.second();
    String wave = bench.symbols().fresh();
    String row = bench.symbols().fresh();
    BiFunction<Statement, Term, Term> inTile =
        (statement, number) ->
            inTile(rows, statement, number)
                .and(inTile(columns, statement, Affine.of(wave).minus(number)));
    IntegerSet tiles = position.image(statement -> inTile.apply(statement, Affine.of(row)));
    Header waves =
        numbered(
            wave,
            locals.counter(columns.axis(), "wave", position),
            tiles.forSome(List.of(row)),
            (statement, number) ->
                tileNumber(rows, statement).plus(tileNumber(columns, statement)).equalTo(number),
            position);
    return loop(
        waves,
        Threads.NONE,
        false,
        position,
        inWave -> {
          // A tile implies its wave, and says so without the divisions that would blur inner
          // bounds.
          Position outer = position.knowing(inWave.context()).using(waves.counter);
          Header alongWave =
              numbered(row, locals.counter(rows.axis(), "tile", outer), tiles, inTile, outer);
          return loop(
              alongWave, Threads.DYNAMIC, false, outer, inside -> write(wavefront.body(), inside));
        });
  }

  private static Term tileNumber(Span span, Statement statement) {
    return Operation.of(
        Operation.Kind.FLOOR_DIVIDE, span.axis().time(statement), Affine.of(span.width()));
  }

  private static Term inTile(Span span, Statement statement, Term number) {
    Term start = number.times(span.width());
    return span.axis().time(statement).between(start, start.plus(span.width() - 1L));
  }

  private Header numbered(
      String name,
      Variable counter,
      IntegerSet values,
      BiFunction<Statement, Term, Term> member,
      Position position) {
    Range range = bench.range(values, name, position.context());
    return new Header(
        name, counter, range, 1, bench.inside(position.context(), name, range, values), member);
  }

  /**
   * A loop without its body.
   *
   * @param known what holds inside it
   * @param member whether an instance belongs to the iteration in which the counter has a value
   */
  private record Header(
      String name,
      Variable counter,
      Range range,
      int step,
      IntegerSet known,
      BiFunction<Statement, Term, Term> member) {}

  private List<Node> loop(
      Header header,
      Threads threads,
      boolean simd,
      Position position,
      Function<Position, List<Node>> body) {
    Proof.ofLoop(header.member, header.step, threads != Threads.NONE, position);
    bench.symbols().bind(header.name, header.counter, header.range, Math.abs(header.step));
    List<Node> inner =
        body.apply(
            position
                .where(
                    header.known,
                    statement -> header.member.apply(statement, Affine.of(header.name)))
                .using(header.counter));
    Execution execution =
        threads == Threads.NONE && !simd
            ? Execution.IN_ORDER
            : new Execution(threads, simd, Locals.privates(inner));
    return bench.loop(header.counter, header.range, header.step, inner, execution);
  }

  private static boolean hasNoLoop(Statement statement) {
    return Uses.loops(statement.body()).findAny().isEmpty();
  }

  /** Only a loop with others inside has iterations that are long enough to hand out one by one. */
  private static Threads sharing(Position position, boolean innermost) {
    boolean even =
        position.statements().stream()
            .allMatch(
                statement -> statement.place().loops().stream().allMatch(SourceLoop::rectangular));
    return even || innermost ? Threads.STATIC : Threads.DYNAMIC;
  }
}
