package dev.afina.transform.lanes;

import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Lists;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * A condition that picks indices, as an upwind scheme picks its donor cell. An element at such an
 * index is one of two that lie in order, so masked loads can take the place of a gather.
 *
 * @param flag in each lane, 1 if the condition held and else 0
 */
record IndexChoice(
    If guard, Variable flag, Map<Variable, Expr> whenTrue, Map<Variable, Expr> whenFalse) {
  /**
   * Those in {@code body}.
   *
   * @param isRegular whether an index moves in order from lane to lane, or not at all
   */
  static List<IndexChoice> in(List<Node> body, Predicate<Expr> isRegular, Supplier<Variable> flag) {
    List<IndexChoice> found = new ArrayList<>();
    for (List<Node> scope :
        Stream.concat(Stream.of(body), Uses.loops(body).map(Loop::body)).toList()) {
      for (Node node : outsideLoops(scope).toList()) {
        if (node instanceof If guard && LaneSinking.isSelect(guard)) {
          Map<Variable, Expr> whenTrue = indicesOf(guard.whenTrue(), isRegular);
          Map<Variable, Expr> whenFalse = indicesOf(guard.whenFalse(), isRegular);
          whenTrue.keySet().retainAll(whenFalse.keySet());
          whenTrue
              .keySet()
              .removeIf(index ->
                  Uses.assignments(body)
                              .filter(assign -> assign.written().variable().equals(index))
                              .count()
                          != 2
                      || Uses.count(index, scope) != Uses.count(index, body)
                      || Flow.readFirst(scope, index));
          if (!whenTrue.isEmpty()) {
            found.add(new IndexChoice(guard, flag.get(), whenTrue, whenFalse));
          }
        }
      }
    }
    return found;
  }

  private static Stream<Node> outsideLoops(List<Node> nodes) {
    return nodes.stream()
        .filter(node -> !(node instanceof Loop))
        .flatMap(node -> Stream.concat(Stream.of(node), outsideLoops(node.children())));
  }

  private static Map<Variable, Expr> indicesOf(List<Node> branch, Predicate<Expr> isRegular) {
    Map<Variable, Expr> indices = new LinkedHashMap<>();
    Uses.assignments(branch)
        .filter(assign ->
            assign.update().isEmpty()
                && assign.target().type().isInteger()
                && assign.value().type().isInteger()
                && isRegular.test(assign.value()))
        .forEach(assign ->
            indices.put(
                assign.written().variable(),
                IntegerExprs.exactly(assign.target().type(), assign.value())));
    return indices;
  }

  /** The guard, which now also sets the flag. */
  If flagged() {
    return new If(
        guard.condition(),
        Lists.append(guard.whenTrue(), Build.assign(flag, IntegerExprs.number(1))),
        Lists.append(guard.whenFalse(), Build.assign(flag, IntegerExprs.number(0))),
        guard.origin());
  }

  /** Whether {@code element} has one of the indices, and is regular for both of its values. */
  boolean resolves(Access element, Predicate<Expr> isRegular) {
    return Uses.mentionsAny(element, whenTrue.keySet())
        && element.variable().rank() > 0
        && with(whenTrue, element).operands().stream().allMatch(isRegular);
  }

  /** Loads each element into its scalar. */
  Node loads(Map<Access, Variable> targets) {
    Function<Map<Variable, Expr>, List<Node>> loads =
        values ->
            targets.entrySet().stream()
                .map(load -> Build.assign(load.getValue(), with(values, load.getKey())))
                .toList();
    return new If(isSet(), loads.apply(whenTrue), loads.apply(whenFalse), guard.origin());
  }

  private Expr isSet() {
    return IntegerExprs.test(Operator.NOT_EQUAL, Access.of(flag), IntegerExprs.number(0));
  }

  /** The guard, once the flag is set. */
  If byFlag() {
    return guard.withCondition(isSet());
  }

  /** One branch of the guard, and then the {@code rest} with that branch's indices. */
  List<Node> specialized(boolean holds, List<Node> rest) {
    return Build.joined(
        holds ? guard.whenTrue() : guard.whenFalse(),
        Rewrite.expressions(rest, expr -> with(holds ? whenTrue : whenFalse, expr)));
  }

  private Expr with(Map<Variable, Expr> values, Expr element) {
    Expr chosen = element;
    for (Variable index : whenTrue.keySet()) {
      chosen = Rewrite.replace(chosen, index, Objects.requireNonNull(values.get(index)));
    }
    return chosen;
  }
}
