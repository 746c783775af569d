package dev.afina.polyhedral.schedule;

import dev.afina.ir.Expr;
import dev.afina.polyhedral.model.Reference;
import dev.afina.polyhedral.model.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The order in which to run all instances, as a tree of loops without bounds. */
public sealed interface Schedule {
  default List<Statement> statements() {
    return switch (this) {
      case Sequence sequence ->
          sequence.parts().stream().flatMap(part -> part.statements().stream()).toList();
      case Leaf leaf -> leaf.members();
      case Strip strip -> strip.body().statements();
      case Wavefront wavefront -> wavefront.body().statements();
      case Pack pack -> pack.body().statements();
      case Jam jam -> jam.plain().statements();
    };
  }

  /** The axis along which neighbouring instances of {@code statement} run, or share a vector. */
  default Optional<Axis> innermost(Statement statement) {
    return switch (this) {
      case Sequence sequence ->
          sequence.parts().stream()
              .filter(part -> part.statements().contains(statement))
              .findFirst()
              .flatMap(part -> part.innermost(statement));
      case Leaf _ -> Optional.empty();
      case Strip strip -> strip.body().innermost(statement).or(() -> Optional.of(strip.axis()));
      case Wavefront wavefront -> wavefront.body().innermost(statement);
      case Pack pack -> pack.body().innermost(statement);
      case Jam jam -> Optional.of(jam.lanes() > 1 ? jam.block().getLast().axis() : jam.inner());
    };
  }

  /** One part after the other. */
  record Sequence(List<Schedule> parts) implements Schedule {
    static Schedule of(List<Schedule> parts) {
      return parts.size() == 1 ? parts.getFirst() : new Sequence(parts);
    }
  }

  /** Runs the single instance, if any, that the outer loops select of each statement. */
  record Leaf(List<Statement> members) implements Schedule {}

  /** What the iterations of a {@link Strip} stand for. */
  enum Grain {
    TILE,
    /** The iterations that a {@link Jam} inside unrolls. */
    BLOCK,
    /** A block whose counter is its number in the tile around, as a {@link Pack} counts. */
    PANEL,
    POINT
  }

  /** A loop that takes {@code width} values of an axis at a time. */
  record Strip(Axis axis, Grain grain, int width, boolean threads, Schedule body)
      implements Schedule {}

  /** A number of neighbouring values of an axis. */
  record Span(Axis axis, int width) {}

  /** Tiles, taken diagonal by diagonal; threads share each diagonal. */
  record Wavefront(List<Span> spans, Schedule body) implements Schedule {}

  /**
   * A value that a statement reads, or computes from one element and from constants.
   *
   * @param spans the axes along which it changes, from the slowest in its buffer to the fastest
   * @param panel 0, or the width of the panels into which the last span is cut
   * @param acrossSpans whether the elements are neighbours in memory along the first span
   */
  record Operand(
      Statement statement,
      Reference reference,
      Expr value,
      List<Span> spans,
      int panel,
      boolean acrossSpans) {}

  /** Copies operands into buffers, from which {@code body} reads those that it leaves alone. */
  record Pack(List<Operand> operands, Schedule body) implements Schedule {
    static Schedule of(List<Operand> operands, Schedule body) {
      return operands.isEmpty() ? body : new Pack(operands, body);
    }
  }

  /**
   * One block of iterations. Where it is full, a kernel's statements are unrolled over the block
   * and jammed into one loop along {@code inner}. All else runs as {@code plain} says.
   *
   * @param lanes 1, or how many values of the block's last axis share a vector around that loop
   */
  record Jam(List<Span> block, Axis inner, int lanes, List<List<Statement>> kernels, Schedule plain)
      implements Schedule {

    /**
     * Handles a partial block with kernels of one vector first, since plain loops are many times
     * slower.
     */
    Jam withEdgeInSingleVectors() {
      Span across = block.getLast();
      if (lanes == 1 || across.width() == lanes) {
        return this;
      }
      List<Span> narrow = new ArrayList<>(block);
      narrow.set(block.size() - 1, new Span(across.axis(), lanes));
      Jam single = new Jam(List.copyOf(narrow), inner, lanes, kernels, plain);
      return new Jam(
          block,
          inner,
          lanes,
          kernels,
          new Strip(across.axis(), Grain.BLOCK, lanes, false, single));
    }

    /** The loops in which nothing is unrolled any more. */
    public Schedule unjammed() {
      return plain instanceof Strip strip && strip.body() instanceof Jam narrower
          ? narrower.unjammed()
          : plain;
    }
  }
}
