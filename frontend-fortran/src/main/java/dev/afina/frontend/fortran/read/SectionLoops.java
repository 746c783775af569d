package dev.afina.frontend.fortran.read;

import dev.afina.frontend.fortran.parse.Term;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Operator;
import dev.afina.ir.Origin;
import dev.afina.ir.Type;
import dev.afina.ir.Variable;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The loops over the elements of one section. Other sections of its shape can share them. */
final class SectionLoops {
  private record Axis(Variable counter, Expr first, Expr last, Expr step) {}

  private final NestScope nestScope;
  private final ExpressionReader expressions;
  private final List<Axis> axes = new ArrayList<>();

  SectionLoops(Section leader, NestScope nestScope) {
    this.nestScope = nestScope;
    this.expressions = new ExpressionReader(nestScope);
    for (Section.Triplet triplet : leader.triplets()) {
      Expr first = integer(triplet.first());
      Expr last = integer(triplet.last().get());
      Expr step = integer(triplet.step());
      Type type = Stream.of(first, last, step).map(Expr::type).reduce(Type.INT, Types::wider);
      axes.add(new Axis(nestScope.variables().counter(axes.size(), type), first, last, step));
    }
  }

  private Expr integer(Term term) {
    Expr value = expressions.read(term);
    if (!value.type().isInteger()) {
      throw nestScope.refuse(MissedReason.UNSUPPORTED_EXPRESSION, term.spelled());
    }
    return value;
  }

  int rank() {
    return axes.size();
  }

  boolean isMentionedBy(Expr expression) {
    return axes.stream().anyMatch(axis -> Uses.mentions(expression, axis.counter()));
  }

  /** The subscripts of {@code section} in the current iteration of the loops. */
  List<Expr> subscriptsOf(Section section) {
    List<Expr> subscripts = new ArrayList<>();
    for (Section.Triplet triplet : section.triplets()) {
      Axis axis = axes.get(subscripts.size());
      subscripts.add(subscript(axis, integer(triplet.first()), integer(triplet.step())));
    }
    return subscripts;
  }

  private static Expr subscript(Axis axis, Expr first, Expr step) {
    Expr counter = Expr.Access.of(axis.counter());
    if (step.equals(axis.step())) {
      return Offset.of(first)
          .beyond(Offset.of(axis.first()))
          .map(distance -> plus(counter, distance))
          .orElseGet(() -> shifted(counter, axis.first(), first));
    }
    Expr passed = shifted(counter, axis.first(), number(0));
    Expr index = isOne(axis.step()) ? passed : apply(Operator.DIVIDE, passed, axis.step());
    return apply(Operator.ADD, first, isOne(step) ? index : apply(Operator.MULTIPLY, index, step));
  }

  /** {@code value - from + to}, with the constants folded. */
  private static Expr shifted(Expr value, Expr from, Expr to) {
    Offset start = Offset.of(from);
    Offset end = Offset.of(to);
    Expr less = start.base().map(base -> apply(Operator.SUBTRACT, value, base)).orElse(value);
    Expr more = end.base().map(base -> apply(Operator.ADD, less, base)).orElse(less);
    return plus(more, end.constant() - start.constant());
  }

  private static Expr plus(Expr value, long amount) {
    Operator operator = amount > 0 ? Operator.ADD : Operator.SUBTRACT;
    return amount == 0 ? value : apply(operator, value, number(Math.abs(amount)));
  }

  private static Expr apply(Operator operator, Expr left, Expr right) {
    return new Expr.Binary(operator, left, right, Types.wider(left.type(), right.type()));
  }

  private static Expr number(long value) {
    return new Expr.IntegerLiteral(value, value == (int) value ? Type.INT : Type.LONG);
  }

  private static boolean isOne(Expr step) {
    return step instanceof Expr.IntegerLiteral(long value, _) && value == 1;
  }

  /** The loops around {@code statement}, with the first subscript innermost. */
  Node around(Node statement, Origin origin) {
    Node nest = statement;
    for (Axis axis : axes) {
      nest =
          new Node.Loop(
              axis.counter(),
              axis.first(),
              BodyReader.bound(axis.step()),
              axis.last(),
              axis.step(),
              List.of(nest),
              Execution.IN_ORDER,
              origin);
    }
    return nest;
  }
}
