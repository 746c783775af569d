package dev.afina.transform;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * The part of a nest that some scalars depend on, as code that can run before the nest and changes
 * nothing else.
 */
public final class Slice {

  private Slice() {}

  /**
   * What {@code nodes} do to the {@code results}, which the caller declares. Empty if that depends
   * on memory that is {@code changing}.
   */
  public static Optional<List<Node>> of(
      List<Node> nodes, Set<Variable> results, Set<Variable> changing, FreshVariables fresh) {
    List<Node> whole = ContinueRemoval.apply(nodes);
    Set<Variable> needed = new HashSet<>(results);
    List<Node> slice;
    do {
      slice = assigning(needed, whole);
    } while (needed.addAll(Uses.variables(slice)));
    Set<Variable> own =
        Uses.changed(whole).stream()
            .filter(variable -> needed.contains(variable) && !results.contains(variable))
            .collect(Collectors.toSet());
    own.addAll(Uses.counters(slice));
    Set<Variable> counters = Uses.counters(whole);
    for (Variable variable : needed) {
      boolean isKnown =
          own.contains(variable)
              ? variable.rank() == 0
                  && variable.home() != Variable.Home.REACHED
                  && !Uses.isHidden(variable, slice)
                  && (counters.contains(variable)
                      ? Flow.isOnlyACounter(slice, variable)
                      : !Flow.readFirst(slice, variable))
              : !changing.contains(variable);
      if (!isKnown && !results.contains(variable)) {
        return Optional.empty();
      }
    }
    Map<Variable, Variable> copies = new HashMap<>();
    List<Node> renamed =
        Rewrite.accesses(
            slice,
            own::contains,
            access -> Access.of(copies.computeIfAbsent(access.variable(), fresh::like)));
    Set<Variable> scalars = Uses.changed(renamed);
    scalars.removeAll(results);
    scalars.removeAll(Uses.counters(renamed));
    return Optional.of(Build.joined(scalars.stream().map(Build::declare).toList(), renamed));
  }

  private static List<Node> assigning(Set<Variable> variables, List<Node> nodes) {
    return Rewrite.lists(
        nodes,
        list ->
            list.stream()
                .filter(node ->
                    node instanceof Assign assign
                        ? variables.contains(assign.written().variable())
                        : (node instanceof Loop || node instanceof If)
                            && !node.children().isEmpty())
                .map(node ->
                    node instanceof Loop loop ? loop.withExecution(Execution.IN_ORDER) : node)
                .toList());
  }
}
