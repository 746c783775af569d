package dev.afina.refactor;

import dev.afina.ir.Node;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import java.util.List;
import java.util.stream.Stream;

/**
 * A piece of a body that is unrolled and jammed: statements of which each copy runs in turn, or a
 * loop, guard or block that the copies share.
 */
sealed interface JamSegment {
  /** The position of its first node among its parent's children. */
  int start();

  default List<JamSegment> inner() {
    return List.of();
  }

  default Stream<JamSegment> walk() {
    return Stream.concat(Stream.of(this), inner().stream().flatMap(JamSegment::walk));
  }

  /** Statements, and the loops that cannot be shared. */
  record Run(int start, List<Node> nodes) implements JamSegment {}

  /**
   * A loop that the copies share.
   *
   * @param uniform whether its bounds are the same in all copies
   * @param factor by which it is unrolled itself
   */
  record Jammed(int start, Loop loop, boolean uniform, int factor, List<JamSegment> inner)
      implements JamSegment {}

  /**
   * A guard with a shared loop in it. One that is not the same in all copies is shared only where
   * it holds in all of them.
   */
  record Guarded(
      int start, If guard, boolean uniform, List<JamSegment> whenTrue, List<JamSegment> whenFalse)
      implements JamSegment {
    @Override
    public List<JamSegment> inner() {
      return Stream.concat(whenTrue.stream(), whenFalse.stream()).toList();
    }
  }

  /** A block with a shared loop in it. */
  record Scope(int start, Block block, List<JamSegment> inner) implements JamSegment {}
}
