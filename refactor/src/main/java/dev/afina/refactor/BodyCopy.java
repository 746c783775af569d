package dev.afina.refactor;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Binary;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * One copy of a loop's body: what stands for its counters, and which names its temporaries have.
 */
record BodyCopy(Map<Variable, Expr> values, Map<Variable, Variable> renamings) {
  static final BodyCopy SAME = new BodyCopy(Map.of(), Map.of());
  static final int MOST = 256;

  static void requireFewEnough(long copies, Loop loop) {
    if (copies > MOST) {
      throw MissedReason.TOO_MANY_COPIES.at(loop.origin(), copies, MOST);
    }
  }

  /** Requires that {@code nodes} may stand in the text twice. */
  static void requirePossible(List<Node> nodes) {
    Jumps.find(nodes, Trait.UNIQUE)
        .ifPresent(opaque -> {
          throw MissedReason.CANNOT_COPY.at(opaque.origin());
        });
  }

  BodyCopy with(Variable counter, Expr value) {
    Map<Variable, Expr> more = new HashMap<>(values);
    more.put(counter, IntegerExprs.exactly(counter.type(), value));
    more.remove(counter, Access.of(counter));
    return new BodyCopy(more, renamings);
  }

  /** The copy for the iteration of {@code loop} that is {@code steps} further on. */
  BodyCopy ahead(Loop loop, int steps) {
    return with(loop.counter(), new LoopRange(loop).advanced(Access.of(loop.counter()), steps));
  }

  BodyCopy renaming(Variable variable, Variable other) {
    Map<Variable, Variable> more = new HashMap<>(renamings);
    more.put(variable, other);
    return new BodyCopy(values, more);
  }

  List<Node> of(List<Node> nodes) {
    Stream.concat(values.keySet().stream(), renamings.keySet().stream())
        .filter(variable -> Uses.isHidden(variable, nodes))
        .findAny()
        .ifPresent(variable -> {
          throw MissedReason.HIDDEN_USE.at(nodes.getFirst().origin(), variable.name());
        });
    List<Node> redeclared =
        Rewrite.lists(nodes, list -> list.stream().map(this::redeclared).toList());
    return Rewrite.expressions(redeclared, this::of);
  }

  Expr of(Expr expr) {
    return substitute(expr, false);
  }

  private Node redeclared(Node node) {
    return node
            instanceof
            Declare(Variable variable, List<Integer> extents, Optional<Expr> initial, Origin origin)
        ? new Declare(renamings.getOrDefault(variable, variable), extents, initial, origin)
        : node;
  }

  private Expr substitute(Expr expr, boolean inMacro) {
    Expr value = expr instanceof Access access ? values.get(access.variable()) : null;
    if (value != null) {
      return inMacro ? Rewrite.asMacroArgument(value) : value;
    }
    Expr changed = expr.map(inner -> substitute(inner, inMacro || expr instanceof Macro));
    if (changed instanceof Access access) {
      return new Access(
          renamings.getOrDefault(access.variable(), access.variable()),
          inMacro || access.equals(expr)
              ? access.subscripts()
              : access.subscripts().stream().map(BodyCopy::evaluated).toList());
    }
    return inMacro || changed.equals(expr) ? changed : folded(changed);
  }

  // a[(size_t)2 - 1] = a[1]
  private static Expr evaluated(Expr subscript) {
    OptionalLong value = LinearExpr.constant(subscript);
    boolean isArithmetic =
        subscript.walk().noneMatch(part -> part instanceof Access || part instanceof Macro);
    return isArithmetic && value.isPresent() && !(subscript instanceof IntegerLiteral)
        ? IntegerExprs.number(value.getAsLong())
        : subscript;
  }

  // (j + 1) + 1 = j + 2
  private static Expr folded(Expr expr) {
    if (expr instanceof Binary(Operator operator, Expr left, IntegerLiteral right, Type type)
        && type.isInteger()
        && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
      Expr sum =
          operator == Operator.ADD
              ? IntegerExprs.plus(left, right)
              : IntegerExprs.minus(left, right);
      return sum.type().sameValuesAs(type) ? sum : expr;
    }
    return expr;
  }
}
