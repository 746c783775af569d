package dev.afina.frontend.fortran.write;

import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the variables that must be declared around the result of a refactoring. */
final class NewVariables {
  private NewVariables() {}

  /** Leaves out the variables that the author's own constructs still declare. */
  static List<Node.Declare> of(List<Node> nodes, Original original) {
    return Block.merged(declarations(nodes, original).toList());
  }

  private static Stream<Node.Declare> declarations(List<Node> nodes, Original original) {
    return nodes.stream()
        .flatMap(node ->
            switch (node) {
              case Node.Declare declare -> Stream.of(declare);
              case Node.Loop _, Node.Block _ when original.isUnchanged(node) -> Stream.empty();
              case Node.Block block when original.isBlock(block) ->
                  except(own(block).map(Node.Declare::variable).toList(), block.body(), original);
              case Node.Loop loop when needsCounter(loop, original) ->
                  Stream.concat(
                      Stream.of(new Node.Declare(loop.counter(), List.of(), Optional.empty())),
                      declarations(loop.body(), original));
              default -> declarations(node.children(), original);
            });
  }

  private static Stream<Node.Declare> except(
      List<Variable> declared, List<Node> nodes, Original original) {
    return declarations(nodes, original).filter(other -> !declared.contains(other.variable()));
  }

  /** What a copy of the author's block declares itself. */
  static Stream<Node.Declare> own(Node.Block block) {
    return block.body().stream()
        .filter(Node.Declare.class::isInstance)
        .map(Node.Declare.class::cast);
  }

  private static boolean needsCounter(Node.Loop loop, Original original) {
    return loop.counter().home() == Variable.Home.NEST
        && !(Original.isConcurrent(loop) && original.isIndex(loop.counter()));
  }
}
