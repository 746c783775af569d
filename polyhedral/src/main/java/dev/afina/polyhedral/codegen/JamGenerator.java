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
  private final CodeBuilder builder;
  private final Locals locals;
  private final boolean vector;
  private final Function<CodegenState, List<Node>> plain;

  JamGenerator(
      Schedule.Jam jam,
      CodeBuilder builder,
      Locals locals,
      boolean vector,
      Function<CodegenState, List<Node>> plain) {
    this.jam = jam;
    this.builder = builder;
    this.locals = locals;
    this.vector = vector;
    this.plain = plain;
  }

  List<Node> write(CodegenState state, List<List<Statement>> kernels) {
    if (kernels.isEmpty()) {
      return plain.apply(state);
    }
    List<Statement> kernel = kernels.getFirst();
    List<List<Statement>> others = kernels.subList(1, kernels.size());
    String name = builder.exprs().fresh();
    Optional<Range> found =
        state.statements().containsAll(kernel) ? fullRange(kernel, name, state) : Optional.empty();
    if (found.isEmpty()) {
      return write(state, others);
    }
    Range full = found.get();
    Axis inner = jam.inner();
    LegalityCheck.forwards(inner, state);
    jam.block().forEach(span -> LegalityCheck.forwards(span.axis(), state));

    IntegerSet known = state.context().and(full.guard());
    CodegenState lower = state.where(known, statement -> inner.value(statement).below(full.low()));
    CodegenState upper = state.where(known, statement -> full.high().below(inner.value(statement)));
    CodegenState middle =
        state.where(known, statement -> inner.value(statement).between(full.low(), full.high()));
    List<Node> jammed = new ArrayList<>(write(inner.descending() ? upper : lower, others));
    jammed.addAll(
        new MicroKernel(jam, builder, locals, vector, plain)
            .write(kernel, name, new Range(Operation.TRUE, full.low(), full.high()), middle));
    jammed.addAll(write(inner.descending() ? lower : upper, others));
    boolean always = state.image(_ -> Operation.TRUE).and(state.context()).isSubsetOf(known);
    return builder.either(full.guard(), jammed, always ? List.of() : write(state, others));
  }

  /**
   * The inner values at which the block has every instance of {@code kernel}, and nothing else. The
   * guard holds exactly when there is one.
   */
  private Optional<Range> fullRange(List<Statement> kernel, String name, CodegenState state) {
    IntegerSet full = state.context();
    for (Statement statement : state.statements()) {
      CodegenState own = state.only(List.of(statement));
      if (kernel.contains(statement)) {
        for (List<Term> copy : corners(state)) {
          full = full.and(own.image(_ -> MicroKernel.at(jam, statement, copy, name)));
        }
        full = full.minus(stale(statement, name, own));
      }
    }
    for (Statement statement : state.statements()) {
      if (!kernel.contains(statement)) {
        full =
            full.minus(
                state
                    .only(List.of(statement))
                    .image(_ -> jam.inner().value(statement).equalTo(Affine.of(name))));
      }
    }
    List<Range> ranges = new ArrayList<>();
    for (IntegerSet piece : full.pieces()) {
      if (!piece.isEmpty()) {
        Term guard = piece.projectOut(List.of(name)).condition(state.context());
        IntegerSet known = state.context().and(guard);
        Range bounds = piece.range(name, known);
        Range range = new Range(guard, bounds.low(), bounds.high());
        if (!range.hasAtMost(1)
            && known.implies(range.low().atMost(range.high()))
            && known.and(range.contains(Affine.of(name))).isSubsetOf(full)) {
          ranges.add(range);
        }
      }
    }
    // The range with the simplest guard is the interior of the domain, and not an edge.
    return ranges.stream().min(Comparator.comparingLong(range -> range.guard().names().count()));
  }

  /** The inner values at which some instance of {@code statement} cannot read a packed operand. */
  private IntegerSet stale(Statement statement, String name, CodegenState state) {
    return state.scope().packs().stream()
        .filter(packed -> packed.operand().statement().equals(statement))
        .map(PackedOperand::stale)
        .reduce(builder.set(Operation.FALSE), IntegerSet::or)
        .and(state.instancesOf(statement))
        .and(jam.inner().value(statement).equalTo(Affine.of(name)))
        .projectOut(statement.dimensions());
  }

  /** The block's first and last values of each axis. The kernel proves that it has all others. */
  private List<List<Term>> corners(CodegenState state) {
    return MicroKernel.points(
        jam, state, span -> LongStream.of(0, span.width() - 1).distinct().mapToObj(Affine::of));
  }
}
