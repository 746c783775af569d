package dev.afina.frontend.c.read;

import static java.util.stream.Collectors.toSet;

import dev.afina.ir.Effects;
import dev.afina.ir.Expr;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A nest's structure and types, kept apart to compare the instances of a template. */
final class NestSignature {
  /**
   * The type of one expression.
   *
   * @param isNamed whether the source names the type, as opposed to a conversion rule giving it
   * @param isStored whether the value is only loaded or stored, and so cannot trap
   */
  private record Slot(Type type, boolean isNamed, boolean isStored) {}

  private final List<Object> form = new ArrayList<>();
  private final List<Slot> slots = new ArrayList<>();

  NestSignature(Nest nest) {
    nest.nodes().stream().flatMap(Node::walk).forEach(this::add);
  }

  /**
   * Whether all code that is derived from this nest is right for {@code other} too. The two may
   * differ only in floating-point types, since no proof depends on those. Each such type must have
   * a name that serves both, and types that are equal here must be equal there.
   */
  boolean standsFor(NestSignature other) {
    if (!form.equals(other.form)) {
      return false;
    }
    Map<Type, Type> counterparts = new HashMap<>();
    for (int index = 0; index < slots.size(); index++) {
      Slot slot = slots.get(index);
      Type theirs = other.slots.get(index).type();
      Type values = new Type(slot.type().kind(), slot.type().bits(), "");
      if (!fits(slot, theirs)
          || !counterparts.computeIfAbsent(values, _ -> theirs).sameValuesAs(theirs)) {
        return false;
      }
    }
    return true;
  }

  private static boolean fits(Slot slot, Type theirs) {
    Type own = slot.type();
    if (own.spelling().isEmpty()) {
      return own.sameValuesAs(theirs);
    }
    boolean mayDiffer =
        own.kind() == Type.Kind.REAL && (theirs.kind() == Type.Kind.REAL || slot.isStored());
    return (mayDiffer || own.sameValuesAs(theirs))
        && (!slot.isNamed() || own.spelling().equals(theirs.spelling()));
  }

  private void add(Node node) {
    form.add(List.of(node.getClass(), node.origin(), node.children().size()));
    switch (node) {
      case Node.Loop loop -> {
        form.add(List.of(loop.bound(), loop.execution()));
        add(Expr.Access.of(loop.counter()));
      }
      case Node.Declare declare -> add(Expr.Access.of(declare.variable()));
      case Node.If guard -> form.add(guard.whenTrue().size());
      case Node.Assign assign -> form.add(assign.update());
      case Node.Opaque(List<String> spelling, _, Effects effects, _) ->
          form.add(
              List.of(spelling, idsOf(effects.reads()), idsOf(effects.writes()), effects.traits()));
      case Node.Block _, Node.Continue _, Node.Break _, Node.Observe _ -> {}
    }
    node.expressions().forEach(this::add);
  }

  private void add(Expr expression) {
    form.add(List.of(expression.getClass(), expression.operands().size(), labelOf(expression)));
    slots.add(
        new Slot(
            expression.type(),
            expression instanceof Expr.Access
                || expression instanceof Expr.Cast
                || expression instanceof Expr.Call
                || expression instanceof Expr.Literal,
            expression.bare() instanceof Expr.Access));
    expression.operands().forEach(this::add);
  }

  private static Object labelOf(Expr expression) {
    return switch (expression) {
      case Expr.Access(Variable variable, _) ->
          List.of(
              variable.id(),
              variable.shape(),
              variable.home(),
              variable.spelling(),
              variable.value());
      case Expr.IntegerLiteral literal -> literal.value();
      case Expr.BooleanLiteral literal -> literal.value();
      case Expr.Literal literal -> literal.text();
      case Expr.Unary unary -> unary.operator();
      case Expr.Binary binary -> binary.operator();
      case Expr.Call call -> call.function();
      case Expr.Macro macro -> macro.spelling();
      case Expr.Cast _, Expr.Conditional _, Expr.Parenthesized _, Expr.Disjoint _ -> "";
    };
  }

  private static Set<Integer> idsOf(Set<Variable> variables) {
    return variables.stream().map(Variable::id).collect(toSet());
  }
}
