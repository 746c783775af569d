package dev.afina.transform;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Node.Opaque;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what a list of nodes reads and assigns. */
public final class Uses {
  private Uses() {}

  public static Stream<Node> nodes(List<Node> nodes) {
    return nodes.stream().flatMap(Node::walk);
  }

  /** The whole expressions of {@code nodes}, at any depth. */
  public static Stream<Expr> expressions(List<Node> nodes) {
    return nodes(nodes).flatMap(node -> node.expressions().stream());
  }

  public static Stream<Expr> subexpressions(List<Node> nodes) {
    return expressions(nodes).flatMap(Expr::walk);
  }

  public static Stream<Access> accesses(Expr expr) {
    return expr.walk().filter(Access.class::isInstance).map(Access.class::cast);
  }

  /** Every access, read or written. */
  public static Stream<Access> accesses(List<Node> nodes) {
    return expressions(nodes).flatMap(Uses::accesses);
  }

  public static Stream<Assign> assignments(List<Node> nodes) {
    return nodes(nodes).filter(Assign.class::isInstance).map(Assign.class::cast);
  }

  public static Stream<Loop> loops(List<Node> nodes) {
    return nodes(nodes).filter(Loop.class::isInstance).map(Loop.class::cast);
  }

  public static Set<Variable> counters(List<Node> nodes) {
    return loops(nodes).map(Loop::counter).collect(Collectors.toCollection(LinkedHashSet::new));
  }

  public static Set<Variable> declared(List<Node> nodes) {
    return declarations(nodes).map(Declare::variable).collect(Collectors.toSet());
  }

  public static List<Declare> scratchArrays(List<Node> nodes) {
    return declarations(nodes).filter(Declare::isScratchArray).toList();
  }

  public static Stream<Variable> reads(Expr expr) {
    return accesses(expr).map(Access::variable);
  }

  /** The targets of assignments, then the counters. */
  public static Set<Variable> changed(List<Node> nodes) {
    return Stream.concat(
            assignments(nodes).map(assign -> assign.written().variable()),
            loops(nodes).map(Loop::counter))
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** The variables that are assigned in a loop's body, and used in an inner loop of that body. */
  public static Set<Variable> carriedIntoLoops(List<Node> nodes) {
    Set<Variable> carried = new HashSet<>();
    for (Loop loop : loops(nodes).toList()) {
      Set<Variable> setHere = changed(outsideLoops(loop.body()).toList());
      loops(loop.body())
          .forEach(inner ->
              accesses(inner.body())
                  .map(Access::variable)
                  .filter(setHere::contains)
                  .forEach(carried::add));
    }
    return carried;
  }

  private static Stream<Node> outsideLoops(List<Node> nodes) {
    return nodes.stream()
        .filter(node -> !(node instanceof Loop))
        .flatMap(
            node -> node.children().isEmpty() ? Stream.of(node) : outsideLoops(node.children()));
  }

  /** As {@link #changed}, and what is declared, and what opaque statements may write. */
  public static Set<Variable> modified(List<Node> nodes) {
    Set<Variable> modified = changed(nodes);
    declarations(nodes).map(Declare::variable).forEach(modified::add);
    opaques(nodes).forEach(opaque -> modified.addAll(opaque.effects().writes()));
    return modified;
  }

  /** All that {@code nodes} read, write or declare. */
  public static Set<Variable> variables(List<Node> nodes) {
    Set<Variable> variables = modified(nodes);
    accesses(nodes).map(Access::variable).forEach(variables::add);
    opaques(nodes).forEach(opaque -> variables.addAll(opaque.effects().reads()));
    return variables;
  }

  public static Stream<Declare> declarations(List<Node> nodes) {
    return nodes(nodes).filter(Declare.class::isInstance).map(Declare.class::cast);
  }

  public static Stream<Opaque> opaques(List<Node> nodes) {
    return nodes(nodes).filter(Opaque.class::isInstance).map(Opaque.class::cast);
  }

  /**
   * Whether {@code variable} is used inside a macro or an opaque statement, where it cannot be
   * replaced.
   */
  public static boolean isHidden(Variable variable, List<Node> nodes) {
    return hiddenVariables(nodes).contains(variable);
  }

  /** All those that are {@link #isHidden hidden}. */
  public static Set<Variable> hiddenVariables(List<Node> nodes) {
    return Stream.concat(
            opaques(nodes).flatMap(opaque -> opaque.effects().reads().stream()),
            subexpressions(nodes)
                .flatMap(expr -> expr instanceof Macro macro ? hidden(macro) : Stream.empty())
                .map(Access::variable))
        .collect(Collectors.toSet());
  }

  /** Whether {@code array} is hidden in a macro that stands for more than one of its elements. */
  public static boolean isHiddenInPart(Variable array, List<Node> nodes) {
    return subexpressions(nodes)
        .anyMatch(expr ->
            expr instanceof Macro macro
                && !(macro.bare() instanceof Access whole && whole.variable().equals(array))
                && hidden(macro).anyMatch(access -> access.variable().equals(array)));
  }

  /** How many accesses in {@code nodes} are to {@code variable}. */
  public static long count(Variable variable, List<Node> nodes) {
    return accesses(nodes).filter(access -> access.variable().equals(variable)).count();
  }

  /** Whether another variable of {@code nodes} has the name of {@code variable}. */
  public static boolean hasNameClash(Variable variable, List<Node> nodes) {
    return variables(nodes).stream()
        .anyMatch(
            other -> !other.equals(variable) && other.name().equalsIgnoreCase(variable.name()));
  }

  /** The operands of {@code expr} that its first one may keep from being evaluated. */
  public static Stream<Expr> conditionalOperands(Expr expr) {
    boolean chooses =
        expr instanceof Expr.Conditional
            || (expr instanceof Expr.Binary binary && binary.is(Operator.AND, Operator.OR));
    return expr.operands().stream().skip(1).filter(_ -> chooses);
  }

  /** The accesses that every evaluation of {@code expr} makes. */
  public static Stream<Access> sureAccesses(Expr expr) {
    long sure = expr.operands().size() - conditionalOperands(expr).count();
    Stream<Access> inner = expr.operands().stream().limit(sure).flatMap(Uses::sureAccesses);
    return expr instanceof Access access ? Stream.concat(Stream.of(access), inner) : inner;
  }

  /** Those that some evaluations of {@code expr} leave out. */
  public static Stream<Access> conditionalAccesses(Expr expr) {
    return expr.walk().flatMap(Uses::conditionalOperands).flatMap(Uses::accesses);
  }

  /** Whether {@code expr} reads only named constants, so that a compiler can fold it. */
  public static boolean isConstant(Expr expr) {
    return accesses(expr).allMatch(read -> read.variable().home() == Variable.Home.CONSTANT);
  }

  /** Whether the bounds or the step of {@code loop} read one of {@code variables}. */
  public static boolean boundsMention(Loop loop, Collection<Variable> variables) {
    return loop.expressions().stream().anyMatch(bound -> mentionsAny(bound, variables));
  }

  public static boolean mentionsAny(Expr expr, Collection<Variable> variables) {
    return reads(expr).anyMatch(variables::contains);
  }

  public static boolean mentions(Expr expr, Variable variable) {
    // Flow analysis asks this for every variable at every statement, too often for a stream.
    for (Expr operand : expr.operands()) {
      if (mentions(operand, variable)) {
        return true;
      }
    }
    return expr instanceof Access access && access.variable().equals(variable);
  }

  public static boolean mentions(List<Node> nodes, Variable variable) {
    for (Node node : nodes) {
      for (Expr expr : node.expressions()) {
        if (mentions(expr, variable)) {
          return true;
        }
      }
      if (mentions(node.children(), variable)) {
        return true;
      }
    }
    return false;
  }

  /** The accesses in a macro's definition, and not in its arguments. They cannot be replaced. */
  public static Stream<Access> hidden(Macro macro) {
    Set<Expr> shown =
        macro.arguments().stream()
            .flatMap(Uses::accesses)
            .map(Rewrite::plain)
            .collect(Collectors.toSet());
    return accesses(macro).filter(access -> !shown.contains(Rewrite.plain(access)));
  }
}
