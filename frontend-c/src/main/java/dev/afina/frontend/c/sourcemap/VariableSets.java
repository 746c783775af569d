package dev.afina.frontend.c.sourcemap;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The variables that nodes read and write, in source order, which generated code follows. */
public final class VariableSets {
  private VariableSets() {}

  /** The variables that are assigned or declared, without those that opaque statements write. */
  public static Set<Variable> assigned(List<Node> nodes) {
    return inOrder(
        Uses.nodes(nodes)
            .flatMap(node ->
                switch (node) {
                  case Node.Assign assign -> Stream.of(assign.written().variable());
                  case Node.Declare declare -> Stream.of(declare.variable());
                  case Node.Loop loop -> Stream.of(loop.counter());
                  default -> Stream.empty();
                }));
  }

  public static Set<Variable> stores(List<Node> nodes) {
    Stream<Variable> unseen =
        Uses.opaques(nodes).flatMap(opaque -> opaque.effects().writes().stream());
    return inOrder(Stream.concat(assigned(nodes).stream(), unseen));
  }

  public static Set<Variable> reads(Expr expression) {
    return inOrder(Uses.accesses(expression).map(Expr.Access::variable));
  }

  public static Set<Variable> mentions(List<Node> nodes) {
    Stream<Variable> accessed = Uses.accesses(nodes).map(Expr.Access::variable);
    return inOrder(Stream.concat(assigned(nodes).stream(), accessed));
  }

  private static Set<Variable> inOrder(Stream<Variable> variables) {
    return variables.collect(Collectors.toCollection(LinkedHashSet::new));
  }
}
