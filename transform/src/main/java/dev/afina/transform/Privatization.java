package dev.afina.transform;

import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.Macro;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Finds the {@link Temporary temporaries} of a nest, and renames each.
 *
 * <p>Where later code reads the scalar, its loop ends with {@code scalar = temporary}, which needs
 * to run in the last iteration alone: see {@link #isCopyOut}.
 */
public final class Privatization {
  /** Tells a copy-out from any other generated assignment, which must run in every iteration. */
  private static final Origin COPY_OUT = new Origin("", 0, -1);

  private final Set<Variable> liveAfter;
  private final List<Temporary> temporaries = new ArrayList<>();

  /** Caches each assignment's variables, since a long body is searched once for each scalar. */
  @SuppressWarnings("IdentityHashMapUsage") // Hashing a statement would walk all of it.
  private final Map<Node, Set<Variable>> variablesOf = new IdentityHashMap<>();

  public Privatization(Set<Variable> liveAfter) {
    this.liveAfter = liveAfter;
  }

  public List<Temporary> temporaries() {
    return List.copyOf(temporaries);
  }

  /**
   * The scalars that {@code nodes} change, and of which an iteration or a thread can work on a
   * copy. A function that they call would go on reading the variable itself, and so would an alias.
   */
  public static Set<Variable> copyable(List<Node> nodes, Aliasing aliasing) {
    Set<Variable> scalars = Uses.modified(nodes);
    scalars.removeAll(Uses.hiddenVariables(nodes));
    scalars.removeIf(variable ->
        variable.rank() > 0
            || variable.home() == Variable.Home.REACHED
            || aliasing.isAliased(variable));
    return scalars;
  }

  /** A variable that the directive of {@code loop} copies, though a call reads it by name. */
  public static Optional<Variable> copiedButHidden(Loop loop) {
    Execution execution = loop.execution();
    if (execution.equals(Execution.IN_ORDER)) {
      return Optional.empty();
    }
    return Stream.of(
            Uses.loops(List.of(loop)).map(Loop::counter).toList(),
            execution.privates(),
            execution.lastPrivates(),
            execution.reductions().stream().map(Execution.Reduction::variable).toList())
        .flatMap(List::stream)
        .filter(variable -> variable.home() != Variable.Home.NEST)
        .filter(Uses.hiddenVariables(loop.body())::contains)
        .findFirst();
  }

  public static boolean isCopyOut(Node node) {
    return node instanceof Assign && node.origin().equals(COPY_OUT);
  }

  /** {@code roots} with {@code scalar} made a temporary of the innermost loops that allow it. */
  public List<Node> apply(List<Node> roots, Variable scalar) {
    return list(roots, scalar, false, 0);
  }

  private Loop loop(Loop loop, Variable scalar, boolean readLater, int depth) {
    boolean carried = Flow.readFirst(about(List.of(loop), scalar), scalar);
    int before = temporaries.size();
    List<Node> body = list(loop.body(), scalar, readLater || carried, depth);
    boolean live = liveAfter.contains(scalar);
    if (readLater
        || carried
        || !Uses.mentions(about(body, scalar), scalar)
        || (live && (temporaries.size() > before || !Flow.alwaysAssigns(body, scalar)))) {
      return loop.withBody(body);
    }
    Variable copy =
        Variable.scalar(-1 - temporaries.size(), scalar.name(), scalar.type(), Variable.Home.NEST);
    temporaries.add(new Temporary(copy, scalar, depth));
    List<Node> renamed = new ArrayList<>();
    for (Node node : body) {
      renamed.addAll(
          mayName(node, scalar)
              ? Rewrite.replace(List.of(node), scalar, Access.of(copy))
              : List.of(node));
    }
    if (live) {
      renamed.add(new Assign(Access.of(scalar), Optional.empty(), Access.of(copy), COPY_OUT));
    }
    return loop.withBody(renamed);
  }

  private List<Node> list(List<Node> nodes, Variable scalar, boolean readLater, int depth) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      if (node instanceof Assign || node.depth() == 0) {
        result.add(node);
        continue;
      }
      List<Node> rest = about(nodes.subList(result.size() + 1, nodes.size()), scalar);
      boolean read =
          Flow.readFirst(rest, scalar) || (readLater && !Flow.alwaysAssigns(rest, scalar));
      result.add(
          switch (node) {
            case Loop loop -> loop(loop, scalar, read, depth + 1);
            case If guard -> guard.mapBranches(branch -> list(branch, scalar, read, depth));
            default -> node;
          });
    }
    return result;
  }

  /** {@code nodes} without the assignments that do not name {@code scalar}. */
  private List<Node> about(List<Node> nodes, Variable scalar) {
    return Rewrite.lists(
        nodes, list -> list.stream().filter(node -> mayName(node, scalar)).toList());
  }

  private boolean mayName(Node node, Variable scalar) {
    return !(node instanceof Assign)
        || variablesOf.computeIfAbsent(node, Privatization::variables).contains(scalar);
  }

  /** The variables of an assignment, with those in macro arguments that the meaning leaves out. */
  private static Set<Variable> variables(Node assignment) {
    return assignment.expressions().stream()
        .flatMap(Expr::walk)
        .flatMap(part ->
            part instanceof Macro macro
                ? macro.arguments().stream().flatMap(Expr::walk)
                : Stream.of(part))
        .flatMap(
            part -> part instanceof Access access ? Stream.of(access.variable()) : Stream.empty())
        .collect(Collectors.toSet());
  }
}
