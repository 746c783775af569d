package dev.afina.frontend.fortran.write;

import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A {@code block} construct that declares what generated nodes need.
 *
 * @param expressions must already have printed the block's body, so that it knows the imports
 * @param pools become allocatable arrays
 * @param flag one of the variables, which is to be volatile
 */
record BlockConstruct(
    Style style,
    ExpressionPrinter expressions,
    List<Node.Declare> variables,
    List<Variable> pools,
    Optional<Variable> flag) {

  BlockConstruct(Style style, ExpressionPrinter expressions, List<Node.Declare> declarations) {
    this(style, expressions, declarations, List.of(), Optional.empty());
  }

  /** The counters and temporaries that {@code nodes} declare, each name once. */
  static List<Node.Declare> declaredBy(List<Node> nodes) {
    List<Node.Declare> all = new ArrayList<>();
    for (Node node : nodes.stream().flatMap(Node::walk).toList()) {
      if (node instanceof Node.Declare declare) {
        all.add(declare);
      } else if (node instanceof Node.Loop loop && loop.counter().home() == Variable.Home.NEST) {
        all.add(new Node.Declare(loop.counter(), List.of(), Optional.empty()));
      }
    }
    return merged(all);
  }

  /** {@code declarations}, with each name once. */
  static List<Node.Declare> merged(List<Node.Declare> declarations) {
    Map<String, Node.Declare> byName = new LinkedHashMap<>();
    declarations.forEach(declare ->
        byName.merge(Names.key(declare.variable().name()), declare, BlockConstruct::larger));
    return List.copyOf(byName.values());
  }

  private static Node.Declare larger(Node.Declare one, Node.Declare other) {
    List<Integer> extents =
        IntStream.range(0, one.extents().size())
            .mapToObj(at -> Math.max(one.extents().get(at), other.extents().get(at)))
            .toList();
    return new Node.Declare(one.variable(), extents, Optional.empty());
  }

  /** Names the undeclared variables before a block opens, so that they do not become its own. */
  static void keepOutside(Placement placement, LineWriter lines) {
    if (placement.followsDirective() && placement.undeclared().isEmpty()) {
      lines.comment("OpenMP would end its region with a block that came first in it.");
      lines.keywords("continue");
    }
    if (!placement.undeclared().isEmpty()) {
      lines.comment("gfortran would make what is first named inside the block local to it.");
    }
    String never = placement.style().cased("if (.false.) ");
    placement.undeclared().forEach(name -> lines.statement(never + name + " = " + name));
  }

  boolean isNeeded() {
    return !variables.isEmpty() || importsNames();
  }

  /** Whether it declares more than variables. */
  boolean importsNames() {
    return !expressions.hiddenIntrinsics().isEmpty() || !expressions.bindingImports().isEmpty();
  }

  void write(LineWriter lines, Runnable body) {
    lines.keywords("block");
    lines.indented(() -> {
      declarations().forEach(lines::statement);
      body.run();
    });
    lines.keywords("end block");
  }

  /** The statements of its specification part. */
  List<String> declarations() {
    List<String> statements = new ArrayList<>();
    if (!expressions.bindingImports().isEmpty()) {
      statements.add(
          style.cased(
              "use, intrinsic :: iso_c_binding, only: "
                  + String.join(", ", expressions.bindingImports())));
    }
    if (!expressions.hiddenIntrinsics().isEmpty()) {
      statements.add(
          style.cased("intrinsic :: " + String.join(", ", expressions.hiddenIntrinsics())));
    }
    entitiesByType().forEach((type, entities) -> statements.add(type + " :: " + entities));
    flag.ifPresent(
        opaque -> statements.add(style.cased("volatile :: ") + expressions.name(opaque)));
    for (Variable pool : pools) {
      statements.add(
          new TypeNames(style).declaration(pool.type())
              + style.cased(", allocatable, target :: " + pool.name() + "(:)"));
    }
    return statements;
  }

  Map<String, String> entitiesByType() {
    TypeNames types = new TypeNames(style);
    return variables.stream()
        .collect(
            Collectors.groupingBy(
                declare -> types.declaration(declare.variable().type()),
                LinkedHashMap::new,
                Collectors.mapping(this::entity, Collectors.joining(", "))));
  }

  private static String bounds(Node.Declare declare) {
    return declare.extents().stream()
        .map(extent -> "0:" + (extent - 1))
        .collect(Collectors.joining(", ", "(", ")"));
  }

  private String entity(Node.Declare declare) {
    String name = expressions.name(declare.variable());
    return declare.extents().isEmpty() ? name : name + bounds(declare);
  }
}
