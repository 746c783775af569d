package dev.afina.nest;

import java.util.List;
import java.util.stream.Stream;

/**
 * Code to run in place of a nest: {@code setup; if (condition) body else original}.
 *
 * @param changes what was done, as short phrases such as "tiled i, k, j by 64, 96, 512"
 */
public record Version(List<String> changes, List<Node> setup, Expr condition, List<Node> body) {
  public Version {
    changes = List.copyOf(changes);
    setup = List.copyOf(setup);
    body = List.copyOf(body);
  }

  public Stream<Node> walk() {
    return Stream.concat(setup.stream(), body.stream()).flatMap(Node::walk);
  }

  public boolean usesThreads() {
    return walk()
        .anyMatch(node ->
            node instanceof Node.Loop loop && loop.execution().threads() != Execution.Threads.NONE);
  }
}
