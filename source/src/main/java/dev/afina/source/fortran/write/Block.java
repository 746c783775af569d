package dev.afina.source.fortran.write;

import dev.afina.nest.Node;
import dev.afina.nest.Variable;
import dev.afina.source.fortran.parse.Names;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A {@code block} construct that declares what generated nodes need. */
final class Block {
  private final Style style;
  private final ExpressionPrinter expressions;
  private final List<Node.Declare> declarations;

  /** {@code expressions} must have printed all of {@code nodes}, so that it knows their needs. */
  Block(Style style, ExpressionPrinter expressions, List<Node> nodes) {
    this.style = style;
    this.expressions = expressions;
    this.declarations = declaredBy(nodes);
  }

  /** The counters and temporaries that are at home in {@code nodes}, each name once. */
  static List<Node.Declare> declaredBy(List<Node> nodes) {
    Map<String, Node.Declare> byName = new LinkedHashMap<>();
    for (Node node : nodes.stream().flatMap(Node::walk).toList()) {
      if (node instanceof Node.Declare declare) {
        byName.merge(Names.key(declare.variable().name()), declare, Block::larger);
      } else if (node instanceof Node.Loop loop && loop.counter().home() == Variable.Home.NEST) {
        byName.putIfAbsent(
            Names.key(loop.counter().name()),
            new Node.Declare(loop.counter(), List.of(), Optional.empty()));
      }
    }
    return List.copyOf(byName.values());
  }

  private static Node.Declare larger(Node.Declare one, Node.Declare other) {
    List<Integer> extents =
        IntStream.range(0, one.extents().size())
            .mapToObj(at -> Math.max(one.extents().get(at), other.extents().get(at)))
            .toList();
    return new Node.Declare(one.variable(), extents, Optional.empty());
  }

  boolean isNeeded() {
    return !declarations.isEmpty()
        || !expressions.hiddenIntrinsics().isEmpty()
        || !expressions.bindingImports().isEmpty();
  }

  void write(Lines lines, Runnable body) {
    lines.keywords("block");
    lines.indented(() -> {
      declare(lines);
      body.run();
    });
    lines.keywords("end block");
  }

  private void declare(Lines lines) {
    if (!expressions.bindingImports().isEmpty()) {
      lines.keywords(
          "use, intrinsic :: iso_c_binding, only: "
              + String.join(", ", expressions.bindingImports()));
    }
    if (!expressions.hiddenIntrinsics().isEmpty()) {
      lines.keywords("intrinsic :: " + String.join(", ", expressions.hiddenIntrinsics()));
    }
    TypeNames types = new TypeNames(style);
    declarations.stream()
        .collect(
            Collectors.groupingBy(
                declare -> types.declaration(declare.variable().type()),
                LinkedHashMap::new,
                Collectors.mapping(this::entity, Collectors.joining(", "))))
        .forEach((type, entities) -> lines.statement(type + " :: " + entities));
  }

  private String entity(Node.Declare declare) {
    String name = expressions.name(declare.variable());
    return declare.extents().isEmpty()
        ? name
        : declare.extents().stream()
            .map(extent -> "0:" + (extent - 1))
            .collect(Collectors.joining(", ", name + "(", ")"));
  }
}
