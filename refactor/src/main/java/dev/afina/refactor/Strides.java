package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.Cast;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Reason;
import dev.afina.ir.Variable;
import dev.afina.refactor.LoopFacts.Stride;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells how a loop moves through memory, and whether another order of the loops would do better.
 */
final class Strides {
  /** The stride of a shorter loop does not matter. */
  private static final int FEWEST_ITERATIONS = 9;

  private Strides() {}

  private enum Kind {
    STILL,
    NEAR,
    FAR,
    IRREGULAR
  }

  private record Step(Kind kind, long elements) {}

  static List<Stride> along(Loop loop) {
    return elements(loop.body())
        .map(element ->
            new Stride(element.variable().name(), describe(element, step(element, loop))))
        .distinct()
        .toList();
  }

  /**
   * Advice to move {@code root} innermost, if fewer accesses would jump then than with any other
   * loop there.
   */
  static Optional<Advice> betterOrder(Loop root) {
    Band band = Band.from(root).getFirst();
    Loop innermost = band.loops().getLast();
    List<Access> jumping = jumping(band.innerBody(), innermost);
    int best = jumping(band.innerBody(), root).size();
    boolean brief =
        Math.abs(
                LinearExpr.difference(innermost.limit(), innermost.first())
                    .orElse(Integer.MAX_VALUE))
            < FEWEST_ITERATIONS;
    boolean walksRows =
        elements(band.innerBody()).anyMatch(element -> step(element, root).kind() == Kind.NEAR);
    if (brief
        || !walksRows
        || innermost.depth() > 1
        || band.loops().stream()
            .skip(1)
            .anyMatch(loop -> jumping(band.innerBody(), loop).size() <= best)
        || band.size() < 2) {
      return Optional.empty();
    }
    List<String> order = new ArrayList<>(band.names());
    Collections.rotate(order, -1);
    String arrays =
        jumping.stream()
            .map(element -> element.variable().name())
            .distinct()
            .collect(Collectors.joining(", "));
    String message =
        "the inner loop on %s jumps through %s; the order %s walks along memory"
            .formatted(innermost.counter().name(), arrays, String.join(", ", order));
    return Optional.of(
        new Advice(
            new Reason(root.origin(), "strided-inner-loop", message), new Interchange(order)));
  }

  static boolean jumps(Loop innermost) {
    return !jumping(innermost.body(), innermost).isEmpty();
  }

  private static List<Access> jumping(List<Node> body, Loop loop) {
    return elements(body)
        .filter(element -> step(element, loop).kind().compareTo(Kind.FAR) >= 0)
        .toList();
  }

  private static Stream<Access> elements(List<Node> body) {
    return Uses.accesses(body)
        .filter(access -> !access.subscripts().isEmpty())
        .map(access -> (Access) Rewrite.plain(access))
        .distinct();
  }

  private static Step step(Access element, Loop loop) {
    Set<Variable> moving = Uses.modified(loop.body());
    moving.removeAll(Uses.counters(loop.body()));
    Access counter = Access.of(loop.counter());
    int contiguous = element.variable().shape().columnMajor() ? 0 : element.subscripts().size() - 1;
    Kind kind = Kind.STILL;
    long elements = 0;
    for (int position = 0; position < element.subscripts().size(); position++) {
      for (Map.Entry<Expr, Long> part :
          LinearExpr.of(withoutCasts(element.subscripts().get(position))).multiples().entrySet()) {
        Kind own = kindOf(part.getKey(), counter, position == contiguous, moving);
        elements +=
            own == Kind.NEAR ? part.getValue() * new LoopRange(loop).literalStep().orElse(0) : 0;
        kind = own.compareTo(kind) > 0 ? own : kind;
      }
    }
    return new Step(kind, elements);
  }

  private static Kind kindOf(Expr part, Access counter, boolean contiguous, Set<Variable> moving) {
    if (part.equals(counter)) {
      return contiguous ? Kind.NEAR : Kind.FAR;
    }
    if (Uses.mentionsAny(part, moving)) {
      return Kind.IRREGULAR;
    }
    if (!Uses.mentions(part, counter.variable())) {
      return Kind.STILL;
    }
    return part instanceof Binary binary && binary.is(Operator.MULTIPLY)
        ? Kind.FAR
        : Kind.IRREGULAR;
  }

  private static Expr withoutCasts(Expr expr) {
    return expr instanceof Cast cast && cast.operand().type().isInteger()
        ? withoutCasts(cast.operand())
        : expr.map(Strides::withoutCasts);
  }

  private static String describe(Access element, Step step) {
    return switch (step.kind()) {
      case STILL -> "stride 0, the same element";
      case NEAR ->
          step.elements() == 0
              ? "the stride of the loop's step"
              : "stride "
                  + step.elements()
                  + (Math.abs(step.elements()) == 1 ? ", contiguous" : "");
      case FAR ->
          element.variable().shape().columnMajor()
              ? "a stride of whole columns"
              : "a stride of whole rows";
      case IRREGULAR -> "a stride that is not known";
    };
  }
}
