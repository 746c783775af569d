package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Call;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Expr.Parenthesized;
import dev.afina.ir.Expr.Prefix;
import dev.afina.ir.Expr.Unary;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Block;
import dev.afina.ir.Node.Break;
import dev.afina.ir.Node.Continue;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Observe;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** Changes the expressions of a tree, and keeps its shape. */
public final class Rewrite {
  private Rewrite() {}

  /** {@code expr} without parentheses or macros, so that two spellings of it are equal. */
  public static Expr plain(Expr expr) {
    return expr.bare().map(Rewrite::plain);
  }

  /** Applies {@code change} to each whole expression of {@code nodes}, at any depth. */
  public static List<Node> expressions(List<Node> nodes, UnaryOperator<Expr> change) {
    return nodes.stream().map(node -> expressions(node, change)).toList();
  }

  public static Node expressions(Node node, UnaryOperator<Expr> change) {
    return switch (node) {
      case Loop loop ->
          loop.withCounter(((Access) change.apply(Access.of(loop.counter()))).variable())
              .mapRange(change)
              .withBody(expressions(loop.body(), change));
      case If guard ->
          guard
              .withCondition(change.apply(guard.condition()))
              .mapBranches(branch -> expressions(branch, change));
      case Assign assign ->
          new Assign(
              change.apply(assign.target()),
              assign.update(),
              change.apply(assign.value()),
              assign.origin());
      case Declare declare ->
          new Declare(
              declare.variable(),
              declare.extents(),
              declare.initial().map(change),
              declare.origin());
      case Block block -> new Block(expressions(block.body(), change), block.origin());
      case Opaque opaque ->
          new Opaque(
              opaque.spelling(),
              opaque.holes().stream().map(change).toList(),
              opaque.effects(),
              opaque.why());
      case Observe observe -> new Observe(change.apply(observe.value()));
      case Continue _, Break _ -> node;
    };
  }

  /** Applies {@code change} to each list of nodes, inner lists first. */
  public static List<Node> lists(List<Node> nodes, UnaryOperator<List<Node>> change) {
    return change.apply(
        nodes.stream()
            .map(node ->
                switch (node) {
                  case Loop loop -> loop.withBody(lists(loop.body(), change));
                  case If guard -> guard.mapBranches(branch -> lists(branch, change));
                  case Block block -> new Block(lists(block.body(), change), block.origin());
                  default -> node;
                })
            .toList());
  }

  public static List<Node> without(Node unwanted, List<Node> nodes) {
    return lists(nodes, list -> list.stream().filter(node -> !node.equals(unwanted)).toList());
  }

  /** Replaces each use of {@code scalar}. */
  public static List<Node> replace(List<Node> nodes, Variable scalar, Expr value) {
    return expressions(nodes, expr -> replace(expr, scalar, value));
  }

  public static Expr replace(Expr expr, Variable scalar, Expr value) {
    return switch (expr) {
      case Access access when access.variable().equals(scalar) -> value;
      case Macro _ -> expr.map(inner -> replace(inner, scalar, asMacroArgument(value)));
      default -> expr.map(inner -> replace(inner, scalar, value));
    };
  }

  /** Replaces each access to the {@code chosen} variables, after those in its subscripts. */
  public static List<Node> accesses(
      List<Node> nodes, Predicate<Variable> chosen, Function<Access, Expr> change) {
    return expressions(nodes, expr -> accesses(expr, chosen, change));
  }

  /** A macro that stands for such an access gives way to the new one. */
  public static Expr accesses(
      Expr expr, Predicate<Variable> chosen, Function<Access, Expr> change) {
    if (expr.bare() instanceof Access access && chosen.test(access.variable())) {
      return change.apply(access.map(subscript -> accesses(subscript, chosen, change)));
    }
    return expr.map(operand -> accesses(operand, chosen, change));
  }

  /** A macro may not put parentheses around its argument, so a new one brings its own. */
  public static Expr asMacroArgument(Expr value) {
    boolean tight =
        value instanceof Access
            || value instanceof Parenthesized
            || value instanceof Call
            || (value instanceof IntegerLiteral literal && literal.value() >= 0);
    return tight ? value : new Parenthesized(value);
  }

  public static Expr not(Expr condition) {
    return new Unary(Prefix.NOT, condition, Type.BOOLEAN);
  }
}
