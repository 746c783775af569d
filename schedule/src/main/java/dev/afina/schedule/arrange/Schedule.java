package dev.afina.schedule.arrange;

import dev.afina.schedule.model.Statement;
import java.util.List;

/** The order in which to run all instances, as a tree of loops without bounds. */
public sealed interface Schedule {
  List<Statement> statements();

  /** One part after the other. */
  record Sequence(List<Schedule> parts) implements Schedule {
    static Schedule of(List<Schedule> parts) {
      return parts.size() == 1 ? parts.getFirst() : new Sequence(parts);
    }

    @Override
    public List<Statement> statements() {
      return parts.stream().flatMap(part -> part.statements().stream()).toList();
    }
  }

  /** The one instance, if any, that the loops around leave of each statement. */
  record Leaf(List<Statement> statements) implements Schedule {}

  /** What the iterations of a {@link Strip} stand for. */
  enum Grain {
    TILE,
    /** The iterations that a {@link Jam} inside unrolls. */
    BLOCK,
    POINT
  }

  /** A loop that takes {@code width} values of an axis at a time. */
  record Strip(Axis axis, Grain grain, int width, boolean threads, Schedule body)
      implements Schedule {
    @Override
    public List<Statement> statements() {
      return body.statements();
    }
  }

  /** A number of neighbouring values of an axis. */
  record Span(Axis axis, int width) {}

  /** Tiles in two axes, taken diagonal by diagonal; threads share each diagonal. */
  record Wavefront(Span first, Span second, Schedule body) implements Schedule {
    @Override
    public List<Statement> statements() {
      return body.statements();
    }
  }

  /**
   * One block of iterations. Where it is full, a kernel's statements are unrolled over the block
   * and jammed into one loop along {@code inner}. All else runs as {@code plain} says.
   */
  record Jam(List<Span> block, Axis inner, List<List<Statement>> kernels, Schedule plain)
      implements Schedule {
    @Override
    public List<Statement> statements() {
      return plain.statements();
    }
  }
}
