package dev.afina.ir;

import java.util.List;
import java.util.stream.Stream;

/**
 * Code to run in place of a nest: {@code setup; if (condition) body else original}.
 *
 * @param changes what was done, as short phrases such as "tiled i, k, j by 64, 96, 512"
 * @param reassociated whether it may take the terms of a real sum or product in another order
 */
public record Version(
    List<String> changes, List<Node> setup, Expr condition, List<Node> body, boolean reassociated) {
  private static final int MANY_TESTS = 4;

  public Version {
    changes = List.copyOf(changes);
    setup = List.copyOf(setup);
    body = List.copyOf(body);
  }

  /** One that gives the same bits as the original. */
  public Version(List<String> changes, List<Node> setup, Expr condition, List<Node> body) {
    this(changes, setup, condition, body, false);
  }

  public Stream<Node> walk() {
    return Stream.concat(setup.stream(), body.stream()).flatMap(Node::walk);
  }

  public boolean usesThreads() {
    return walk()
        .anyMatch(node ->
            node instanceof Node.Loop loop && loop.execution().threads() != Execution.Threads.NONE);
  }

  /**
   * Whether its guard has so many tests that gcc, which takes each for a toss-up, could take the
   * body for cold code. It does not vectorize that.
   */
  public boolean looksRarelyRun() {
    Stream<Expr> guard =
        Stream.concat(
            Stream.of(condition),
            setup.stream().flatMap(Node::walk).flatMap(node -> node.expressions().stream()));
    return guard
            .flatMap(Expr::walk)
            .filter(part ->
                part instanceof Expr.Disjoint
                    || (part instanceof Expr.Binary test && test.is(Operator.AND)))
            .count()
        >= MANY_TESTS;
  }
}
