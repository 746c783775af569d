package dev.afina.frontend.fortran.write;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The loops that one {@code do} statement opens: one, or all those of a {@code do concurrent}. */
record LoopHeader(List<Node.Loop> loops, Optional<Expr> mask, List<Node> body) {

  /** Collects the loops and the mask that come from the same statement as {@code loop}. */
  static LoopHeader of(Node.Loop loop) {
    List<Node.Loop> loops = new ArrayList<>(List.of(loop));
    List<Node> body = loop.body();
    while (Original.isConcurrent(loop)
        && body.size() == 1
        && body.getFirst().origin().line() == loop.origin().line()) {
      if (body.getFirst() instanceof Node.If mask && mask.whenFalse().isEmpty()) {
        return new LoopHeader(loops, Optional.of(mask.condition()), mask.whenTrue());
      }
      if (!(body.getFirst() instanceof Node.Loop inner) || !canJoin(inner, loops)) {
        break;
      }
      loops.add(inner);
      body = inner.body();
    }
    return new LoopHeader(loops, Optional.empty(), body);
  }

  private static boolean canJoin(Node.Loop inner, List<Node.Loop> outer) {
    return Original.isConcurrent(inner)
        && inner.expressions().stream()
            .noneMatch(
                bound -> outer.stream().anyMatch(loop -> Uses.mentions(bound, loop.counter())));
  }

  boolean isConcurrent() {
    return Original.isConcurrent(loops.getFirst());
  }
}
