package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds and replaces an array's element in the author's code, however it is spelled there. */
final class Elements {
  private Elements() {}

  /**
   * The elements that the {@code executed} statements always access, without macros or parentheses.
   */
  static Stream<Access> accessedBy(List<Node> executed) {
    return executed.stream()
        .filter(node -> !(node instanceof Loop))
        .flatMap(node -> node.expressions().stream())
        .flatMap(MustExecute::accesses)
        .map(access -> (Access) Rewrite.plain(access))
        .filter(element -> element.variable().rank() > 0)
        .distinct();
  }

  static boolean writes(Node node, Access element) {
    return node instanceof Assign assign && Rewrite.plain(assign.target()).equals(element);
  }

  static boolean isWritten(Access element, List<Node> region) {
    return Uses.nodes(region).anyMatch(node -> writes(node, element));
  }

  /**
   * Whether a macro uses {@code element} among other things, so that no scalar can replace it
   * there.
   */
  static boolean isHidden(Access element, List<Node> region) {
    return Uses.subexpressions(region)
        .anyMatch(part ->
            part instanceof Macro macro
                && !Rewrite.plain(macro).equals(element)
                && Uses.hidden(macro).map(Rewrite::plain).anyMatch(element::equals));
  }

  /** {@code element} as {@code region} spells it, with the {@code kept} ones in its subscripts. */
  static Expr inMemory(Access element, List<Node> region, Map<Access, Variable> kept) {
    // A getter can be read but not assigned, so a store's spelling serves best.
    Stream<Expr> targets = Uses.assignments(region).map(Assign::target);
    Expr spelled =
        Stream.concat(targets, Uses.subexpressions(region))
            .filter(part -> !(part instanceof Parenthesized) && Rewrite.plain(part).equals(element))
            .findFirst()
            .orElseThrow();
    return replace(spelled, kept);
  }

  static Expr replace(Expr expr, Map<Access, Variable> scalars) {
    boolean mayBeElement = expr instanceof Access || expr instanceof Macro;
    Variable scalar =
        mayBeElement && Rewrite.plain(expr) instanceof Access element ? scalars.get(element) : null;
    return scalar != null ? Access.of(scalar) : expr.map(inner -> replace(inner, scalars));
  }
}
