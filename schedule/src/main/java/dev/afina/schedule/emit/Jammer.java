package dev.afina.schedule.emit;

import dev.afina.nest.Execution;
import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Node;
import dev.afina.nest.Node.If;
import dev.afina.nest.Operator;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import dev.afina.schedule.arrange.Axis;
import dev.afina.schedule.arrange.Schedule;
import dev.afina.schedule.arrange.Schedule.Span;
import dev.afina.schedule.isl.IntegerSet;
import dev.afina.schedule.model.Statement;
import dev.afina.schedule.term.Affine;
import dev.afina.schedule.term.Operation;
import dev.afina.schedule.term.Range;
import dev.afina.schedule.term.Term;
import dev.afina.schedule.tree.Uses;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * Unroll-and-jam of one block:
 *
 * <pre>
 * if (the block is full for some inner values) { plain; kernel over those values; plain }
 * else plain
 * </pre>
 *
 * The plain parts before and after take the edge of a triangle, and vanish for a rectangle.
 */
final class Jammer {
  private final Schedule.Jam jam;
  private final Workbench bench;
  private final Locals locals;
  private final boolean vector;
  private final Function<Position, List<Node>> plain;

  Jammer(
      Schedule.Jam jam,
      Workbench bench,
      Locals locals,
      boolean vector,
      Function<Position, List<Node>> plain) {
    this.jam = jam;
    this.bench = bench;
    this.locals = locals;
    this.vector = vector;
    this.plain = plain;
  }

  List<Node> write(Position position, List<List<Statement>> kernels) {
    if (kernels.isEmpty()) {
      return plain.apply(position);
    }
    List<Statement> kernel = kernels.getFirst();
    List<List<Statement>> others = kernels.subList(1, kernels.size());
    String name = bench.symbols().fresh();
    Optional<Range> found =
        position.statements().containsAll(kernel)
            ? fullRange(kernel, name, position)
            : Optional.empty();
    if (found.isEmpty()) {
      return write(position, others);
    }
    Range full = found.get();
    Axis inner = jam.inner();
    Proof.forwards(inner, position);
    jam.block().forEach(span -> Proof.forwards(span.axis(), position));

    IntegerSet known = position.context().and(full.guard());
    Position lower = position.where(known, statement -> inner.value(statement).below(full.low()));
    Position upper = position.where(known, statement -> full.high().below(inner.value(statement)));
    Position middle =
        position.where(known, statement -> inner.value(statement).between(full.low(), full.high()));
    List<Node> jammed = new ArrayList<>(write(inner.descending() ? upper : lower, others));
    jammed.addAll(kernel(kernel, name, new Range(Operation.TRUE, full.low(), full.high()), middle));
    jammed.addAll(write(inner.descending() ? lower : upper, others));
    boolean always = position.image(_ -> Operation.TRUE).and(position.context()).isSubsetOf(known);
    return bench.either(full.guard(), jammed, always ? List.of() : write(position, others));
  }

  /**
   * The inner values at which the block has every instance of {@code kernel}, and nothing else. The
   * guard holds exactly when there is one.
   */
  private Optional<Range> fullRange(List<Statement> kernel, String name, Position position) {
    IntegerSet full = position.context();
    for (Statement statement : position.statements()) {
      Position own = position.only(List.of(statement));
      if (kernel.contains(statement)) {
        for (List<Term> copy : copies(position)) {
          full = full.and(own.image(_ -> at(statement, copy, name)));
        }
      }
    }
    for (Statement statement : position.statements()) {
      if (!kernel.contains(statement)) {
        full =
            full.minus(
                position
                    .only(List.of(statement))
                    .image(_ -> jam.inner().value(statement).equalTo(Affine.of(name))));
      }
    }
    List<Range> ranges = new ArrayList<>();
    for (IntegerSet piece : full.pieces()) {
      if (!piece.isEmpty()) {
        Term guard = piece.forSome(List.of(name)).condition(position.context());
        IntegerSet known = position.context().and(guard);
        Range bounds = piece.range(name, known);
        Range range = new Range(guard, bounds.low(), bounds.high());
        if (!range.hasAtMost(1)
            && known.implies(range.low().atMost(range.high()))
            && known.and(range.contains(Affine.of(name))).isSubsetOf(full)) {
          ranges.add(range);
        }
      }
    }
    // The simplest condition is that of the inside of the domain, rather than of an edge.
    return ranges.stream().min(Comparator.comparingLong(range -> range.guard().names().count()));
  }

  private Term at(Statement statement, List<? extends Term> copy, String name) {
    return Term.equal(jam.block().stream().map(span -> span.axis().value(statement)).toList(), copy)
        .and(jam.inner().value(statement).equalTo(Affine.of(name)));
  }

  /**
   * The values of the block's axes in each copy. The first axis varies fastest, so that
   * neighbouring copies write different elements and need not wait for each other.
   */
  private List<List<Term>> copies(Position position) {
    List<List<Term>> copies = List.of(List.of());
    for (Span span : jam.block()) {
      Term start = Affine.of(Objects.requireNonNull(position.blocks().get(span.axis())));
      List<List<Term>> shorter = copies;
      copies =
          LongStream.range(0, span.width())
              .mapToObj(step -> start.plus(step * span.axis().sign()))
              .flatMap(value ->
                  shorter.stream()
                      .map(copy -> Stream.concat(copy.stream(), Stream.of(value)).toList()))
              .toList();
    }
    return copies;
  }

  private List<Node> kernel(List<Statement> kernel, String name, Range range, Position outer) {
    Proof.inSequence(kernel.stream().map(List::of).toList(), atOnePoint(outer));
    Variable counter = locals.pointCounter(jam.inner(), outer);
    bench.symbols().bind(name, counter, range, 1);
    List<Node> body = new ArrayList<>();
    Position position = locals.forInstances(outer.using(counter), body);
    IntegerSet running = position.context().and(range.contains(Affine.of(name)));

    List<Instance> instances = new ArrayList<>();
    for (List<Term> copy : copies(position)) {
      for (Statement statement : kernel) {
        IntegerSet point =
            position.instancesOf(statement).and(running).and(at(statement, copy, name));
        instances.add(
            new Instance(
                statement, bench.solve(point, statement.dimensions()), position.cells(), bench));
      }
    }
    Optional<Expr> allPass = invariantGuards(instances, counter);
    ScalarReplacement replaced =
        new ScalarReplacement(
            allPass.isEmpty() ? instances : instances.stream().map(Instance::pastGuard).toList(),
            name,
            running,
            bench);
    body.addAll(replaced.body());
    boolean simd = vector && jam.inner().isFreeOf(position.pending());
    Execution execution =
        simd
            ? new Execution(Execution.Threads.NONE, true, Locals.privates(body))
            : Execution.IN_ORDER;
    List<Node> jammed =
        Stream.of(
                replaced.before(),
                bench.loop(counter, range, jam.inner().sign(), body, execution),
                replaced.after())
            .flatMap(List::stream)
            .toList();
    return allPass.isEmpty()
        ? jammed
        : List.of(new If(allPass.get(), jammed, plain.apply(outer), Origin.GENERATED));
  }

  /** A test such as {@code b(l, j) /= 0} can be made for all copies at once, before the loop. */
  private Optional<Expr> invariantGuards(List<Instance> instances, Variable counter) {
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
        guards.stream().noneMatch(guard -> Uses.mentions(guard, counter))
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
    return position.where(position.context(), statement -> at(statement, names, "iteration"));
  }
}
