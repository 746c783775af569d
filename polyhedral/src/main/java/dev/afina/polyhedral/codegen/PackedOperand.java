package dev.afina.polyhedral.codegen;

import dev.afina.ir.Expr;
import dev.afina.ir.Variable;
import dev.afina.polyhedral.isl.IntegerSet;
import dev.afina.polyhedral.model.Statement;
import dev.afina.polyhedral.schedule.Schedule.Operand;
import dev.afina.polyhedral.schedule.Schedule.Span;
import dev.afina.polyhedral.term.Affine;
import dev.afina.polyhedral.term.Term;
import dev.afina.transform.Rewrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The copy of an operand in a buffer.
 *
 * @param offsets for each of the operand's spans, how far into it an instance is
 * @param stale the instances that must not use the copy, as their element is written after it
 */
record PackedOperand(Operand operand, Variable buffer, List<Term> offsets, IntegerSet stale) {
  /** The copies that all instances of {@code statement} at {@code state} may read. */
  static Map<Expr, Location> usableBy(Statement statement, CodegenState state) {
    Map<Expr, Location> locations = new HashMap<>();
    for (PackedOperand packed : state.scope().packs()) {
      Operand operand = packed.operand;
      Term panel = state.scope().panels().get(operand.spans().getLast().axis());
      if (operand.statement().equals(statement)
          && (operand.panel() == 0 || panel != null)
          && state.instancesOf(statement).and(state.context()).and(packed.stale).isEmpty()) {
        locations.put(
            Rewrite.plain(operand.value()),
            new Location(
                packed.buffer,
                packed.subscripts(packed.offsets, panel == null ? Affine.ZERO : panel)));
      }
    }
    return locations;
  }

  /** The subscripts of the element at offsets {@code at}, in the given {@code panel}. */
  List<Term> subscripts(List<Term> at, Term panel) {
    List<Term> slowestFirst = new ArrayList<>(at);
    if (operand.panel() > 0) {
      slowestFirst.add(slowestFirst.removeLast().minus(panel.times(operand.panel())));
      slowestFirst.addFirst(panel);
    }
    return buffer.shape().columnMajor() ? slowestFirst.reversed() : slowestFirst;
  }

  /** The extents of a buffer for {@code operand}, from the slowest subscript to the fastest. */
  static List<Integer> extents(Operand operand) {
    List<Integer> extents = new ArrayList<>(operand.spans().stream().map(Span::width).toList());
    if (operand.panel() > 0) {
      extents.addFirst(Math.ceilDiv(extents.removeLast(), operand.panel()));
      extents.add(operand.panel());
    }
    return extents;
  }
}
