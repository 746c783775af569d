package dev.afina.frontend.fortran.write;

import dev.afina.frontend.FreshNames;
import dev.afina.frontend.fortran.parse.Names;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps variables out of {@code private} clauses where OpenMP forbids them: those in a namelist, a
 * format or a statement function, even as its dummy argument. A counter is private without a
 * clause, and a temporary is replaced with a new one.
 */
final class PrivateVariables {
  private final Placement placement;
  private final Map<Variable, Variable> substitutes = new HashMap<>();

  PrivateVariables(Placement placement) {
    this.placement = placement;
  }

  /** {@code nodes}, without such variables in their clauses. It refuses if one must stay. */
  List<Node> allowedIn(List<Node> nodes) {
    return placement.nonPrivatizable().isEmpty()
        ? nodes
        : Rewrite.lists(
            nodes,
            list ->
                list.stream()
                    .map(node -> node instanceof Node.Loop loop ? allowed(loop) : node)
                    .toList());
  }

  private Node allowed(Node.Loop loop) {
    Execution execution = loop.execution();
    if (execution.threads() == Execution.Threads.DIRECTIVE
        || execution.threads() == Execution.Threads.CONCURRENT) {
      return loop;
    }
    Stream.concat(
            execution.lastPrivates().stream(),
            execution.reductions().stream().map(Execution.Reduction::variable))
        .filter(this::isForbidden)
        .findFirst()
        .ifPresent(variable -> {
          throw MissedReason.BARRED_FROM_CLAUSES.at(loop.origin(), variable.name());
        });
    List<Node> body = loop.body();
    boolean threads = execution.threads() != Execution.Threads.NONE;
    for (Variable variable : execution.privates().stream().filter(this::isForbidden).toList()) {
      boolean counts = Uses.loops(body).anyMatch(inner -> inner.counter().equals(variable));
      if (!variable.equals(loop.counter())
          && !(counts && threads)
          && Uses.mentions(body, variable)) {
        body = withSubstitute(variable, body, loop.origin());
      }
    }
    return loop.withBody(body)
        .withExecution(
            new Execution(
                execution.threads(),
                execution.vector(),
                execution.privates().stream().filter(variable -> !isForbidden(variable)).toList(),
                execution.lastPrivates(),
                execution.reductions(),
                execution.lanes()));
  }

  private boolean isForbidden(Variable variable) {
    return variable.home() != Variable.Home.NEST
        && placement.nonPrivatizable().contains(Names.key(variable.name()));
  }

  private List<Node> withSubstitute(Variable variable, List<Node> body, Origin origin) {
    if (Uses.isHidden(variable, body)) {
      throw MissedReason.BARRED_FROM_CLAUSES.at(origin, variable.name());
    }
    Variable substitute = substitutes.computeIfAbsent(variable, this::substituteFor);
    UnaryOperator<Node> recounted =
        node ->
            node instanceof Node.Loop inner && inner.counter().equals(variable)
                ? new Node.Loop(
                    substitute,
                    inner.first(),
                    inner.bound(),
                    inner.limit(),
                    inner.step(),
                    inner.body(),
                    inner.execution(),
                    inner.origin())
                : node;
    List<Node> replaced =
        Rewrite.lists(
            Rewrite.replace(body, variable, Expr.Access.of(substitute)),
            list -> list.stream().map(recounted).toList());
    return Stream.concat(
            Stream.of(new Node.Declare(substitute, List.of(), Optional.empty())), replaced.stream())
        .toList();
  }

  private Variable substituteFor(Variable variable) {
    String stem = Names.key(variable.name()) + "_private";
    String name = FreshNames.first(stem, candidate -> !placement.takenNames().contains(candidate));
    return Variable.scalar(
        Integer.MIN_VALUE + variable.id(), name, variable.type(), Variable.Home.NEST);
  }
}
