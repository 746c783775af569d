package dev.afina.polyhedral.codegen;

import dev.afina.ir.Node;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Axis;
import dev.afina.polyhedral.schedule.Schedule;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Operation;
import dev.afina.polyhedral.term.Range;
import dev.afina.polyhedral.term.Term;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;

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
final class JamGenerator {
  private final Schedule.Jam jam;
  private final CodeBuilder bench;
  private final Locals locals;
  private final boolean vector;
  private final Function<CodegenState, List<Node>> plain;

  JamGenerator(
      Schedule.Jam jam,
      CodeBuilder bench,
      Locals locals,
      boolean vector,
      Function<CodegenState, List<Node>> plain) {
    this.jam = jam;
    this.bench = bench;
    this.locals = locals;
    this.vector = vector;
    this.plain = plain;
  }

  List<Node> write(CodegenState position, List<List<Statement>> kernels) {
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
    LegalityCheck.forwards(inner, position);
    jam.block().forEach(span -> LegalityCheck.forwards(span.axis(), position));

    IntegerSet known = position.context().and(full.guard());
    CodegenState lower =
        position.where(known, statement -> inner.value(statement).below(full.low()));
    CodegenState upper =
        position.where(known, statement -> full.high().below(inner.value(statement)));
    CodegenState middle =
        position.where(known, statement -> inner.value(statement).between(full.low(), full.high()));
    List<Node> jammed = new ArrayList<>(write(inner.descending() ? upper : lower, others));
    jammed.addAll(
        new MicroKernel(jam, bench, locals, vector, plain)
            .write(kernel, name, new Range(Operation.TRUE, full.low(), full.high()), middle));
    jammed.addAll(write(inner.descending() ? lower : upper, others));
    boolean always = position.image(_ -> Operation.TRUE).and(position.context()).isSubsetOf(known);
    return bench.either(full.guard(), jammed, always ? List.of() : write(position, others));
  }

  /**
   * The inner values at which the block has every instance of {@code kernel}, and nothing else. The
   * guard holds exactly when there is one.
   */
  private Optional<Range> fullRange(List<Statement> kernel, String name, CodegenState position) {
    IntegerSet full = position.context();
    for (Statement statement : position.statements()) {
      CodegenState own = position.only(List.of(statement));
      if (kernel.contains(statement)) {
        for (List<Term> copy : corners(position)) {
          full = full.and(own.image(_ -> MicroKernel.at(jam, statement, copy, name)));
        }
        full = full.minus(stale(statement, name, own));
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

  /** The inner values at which some instance of {@code statement} cannot read a packed operand. */
  private IntegerSet stale(Statement statement, String name, CodegenState position) {
    return position.scope().packs().stream()
        .filter(packed -> packed.operand().statement().equals(statement))
        .map(PackedOperand::stale)
        .reduce(bench.set(Operation.FALSE), IntegerSet::or)
        .and(position.instancesOf(statement))
        .and(jam.inner().value(statement).equalTo(Affine.of(name)))
        .forSome(statement.dimensions());
  }

  /** The block's first and last values of each axis. The kernel proves that it has all others. */
  private List<List<Term>> corners(CodegenState position) {
    return MicroKernel.points(
        jam, position, span -> LongStream.of(0, span.width() - 1).distinct().mapToObj(Affine::of));
  }
}
