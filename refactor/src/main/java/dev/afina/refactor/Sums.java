package dev.afina.refactor;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.SumInPlace;
import dev.afina.transform.Uses;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Frees loops that a scalar sum ties together, as in {@code s = 0; do k; s = s + x; c(i) = s}, by
 * letting the sum grow in its element.
 */
final class Sums {
  private Sums() {}

  /** {@code loop}, which stands for the root of {@code analysis}, without each such sum. */
  static Loop inPlace(Loop loop, Analysis analysis) {
    Loop root = loop;
    List<Node> body = root.body();
    if (Uses.nodes(body).anyMatch(Flow::mayContinue)) {
      return root;
    }
    Set<Variable> data = new HashSet<>(analysis.aliasing().changing(body));
    Uses.loops(body)
        .map(Loop::counter)
        .filter(counter -> Flow.isOnlyACounter(body, counter))
        .forEach(data::remove);
    SumInPlace sums = new SumInPlace(data, analysis.aliasing());
    for (Variable sum : new Temporaries(analysis).deadAfter(List.of(body))) {
      if (Uses.loops(body).noneMatch(inner -> inner.counter().equals(sum))
          && !Uses.isHidden(sum, body)) {
        Loop undeclared = root.withBody(undeclared(sum, root.body()));
        Loop summed = (Loop) sums.apply(List.of(undeclared), sum, 1).getFirst();
        root = summed.equals(undeclared) ? root : summed;
      }
    }
    return root;
  }

  private static List<Node> undeclared(Variable sum, List<Node> body) {
    return Rewrite.lists(
        body,
        list ->
            list.stream()
                .flatMap(node ->
                    node instanceof Declare declare && declare.variable().equals(sum)
                        ? declare.initial().stream()
                            .map(value ->
                                new Assign(
                                    Access.of(sum), Optional.empty(), value, declare.origin()))
                        : Stream.of(node))
                .toList());
  }
}
