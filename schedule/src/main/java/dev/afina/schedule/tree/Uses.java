package dev.afina.schedule.tree;

import dev.afina.nest.Expr;
import dev.afina.nest.Expr.Access;
import dev.afina.nest.Expr.Macro;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Variable;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a piece of a nest reads and assigns. */
public final class Uses {
  private Uses() {}

  public static Stream<Node> nodes(List<Node> nodes) {
    return nodes.stream().flatMap(Node::walk);
  }

  public static Stream<Access> accesses(Expr expr) {
    return expr.walk().filter(Access.class::isInstance).map(Access.class::cast);
  }

  /** Every access, read or written. */
  public static Stream<Access> accesses(List<Node> nodes) {
    return nodes(nodes).flatMap(node -> node.expressions().stream()).flatMap(Uses::accesses);
  }

  public static Stream<Assign> assignments(List<Node> nodes) {
    return nodes(nodes).filter(Assign.class::isInstance).map(Assign.class::cast);
  }

  public static Stream<Loop> loops(List<Node> nodes) {
    return nodes(nodes).filter(Loop.class::isInstance).map(Loop.class::cast);
  }

  /** The targets of assignments, then the counters. */
  public static Set<Variable> changed(List<Node> nodes) {
    return Stream.concat(
            assignments(nodes).map(assign -> assign.written().variable()),
            loops(nodes).map(Loop::counter))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public static boolean mentions(Expr expr, Variable variable) {
    return accesses(expr).anyMatch(access -> access.variable().equals(variable));
  }

  public static boolean mentions(List<Node> nodes, Variable variable) {
    return accesses(nodes).anyMatch(access -> access.variable().equals(variable));
  }

  /** The accesses that stand in the body of a macro, where no change to the tree shows. */
  public static Stream<Access> hidden(Macro macro) {
    Set<Expr> shown =
        macro.arguments().stream()
            .flatMap(Uses::accesses)
            .map(Rewrite::plain)
            .collect(Collectors.toSet());
    return accesses(macro).filter(access -> !shown.contains(Rewrite.plain(access)));
  }
}
