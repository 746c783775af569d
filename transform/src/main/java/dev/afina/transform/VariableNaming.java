package dev.afina.transform;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Gives all variables of the nest names that clash with none, and declares those that lack that.
 */
public final class VariableNaming {
  private final NameGenerator names;
  private final Map<Variable, Variable> named = new HashMap<>();

  public VariableNaming(NameGenerator names) {
    this.names = names;
  }

  /** Leaves alone the {@code variables} that the code around has declared. */
  public VariableNaming keeping(Set<Variable> variables) {
    variables.forEach(variable -> named.put(variable, variable));
    return this;
  }

  public List<Node> apply(List<Node> body) {
    Set<Variable> undeclared = Uses.changed(body);
    Uses.accesses(body).forEach(access -> undeclared.add(access.variable()));
    undeclared.removeIf(variable -> variable.home() != Variable.Home.NEST);
    undeclared.removeAll(
        named.keySet().stream().filter(variable -> variable.equals(named.get(variable))).toList());
    undeclared.removeAll(Uses.declared(body));
    undeclared.removeAll(Uses.counters(body));
    return list(Build.joined(undeclared.stream().map(Build::declare).toList(), body), Set.of());
  }

  private List<Node> list(List<Node> nodes, Set<Variable> running) {
    return nodes.stream().map(node -> node(node, running)).toList();
  }

  private Node node(Node node, Set<Variable> running) {
    return switch (node) {
      case Loop loop -> {
        Loop head = loop.mapRange(this::renamed);
        Variable counter = names.counter(anew(loop.counter()), "", loop.counter().type(), running);
        named.put(loop.counter(), counter);
        Set<Variable> inside = new HashSet<>(running);
        inside.add(counter);
        yield head.withCounter(counter)
            .withBody(list(loop.body(), inside))
            .withExecution(renamed(loop.execution()));
      }
      case If guard ->
          guard
              .withCondition(renamed(guard.condition()))
              .mapBranches(branch -> list(branch, running));
      case Declare declare -> {
        Variable own =
            named.computeIfAbsent(
                declare.variable(),
                variable -> names.variable(anew(variable), "", variable.type(), variable.shape()));
        yield new Declare(own, declare.extents(), declare.initial().map(this::renamed));
      }
      default -> Rewrite.expressions(node, this::renamed);
    };
  }

  /** A variable of the author's could keep a name that hides another. */
  private static Variable anew(Variable variable) {
    return Variable.scalar(0, variable.name(), variable.type(), Variable.Home.OUTSIDE);
  }

  private Execution renamed(Execution execution) {
    return new Execution(
        execution.threads(),
        execution.vector(),
        List.of(),
        List.of(),
        execution.reductions().stream()
            .map(sum ->
                new Execution.Reduction(
                    sum.operator(), named.getOrDefault(sum.variable(), sum.variable())))
            .toList(),
        execution.lanes());
  }

  private Expr renamed(Expr expr) {
    return Rewrite.accesses(
        expr,
        named::containsKey,
        access ->
            new Access(Objects.requireNonNull(named.get(access.variable())), access.subscripts()));
  }
}
