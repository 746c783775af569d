package dev.afina.schedule.tree;

import dev.afina.nest.Expr.Access;
import dev.afina.nest.Node;
import dev.afina.nest.Node.Assign;
import dev.afina.nest.Node.If;
import dev.afina.nest.Node.Loop;
import dev.afina.nest.Origin;
import dev.afina.nest.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the {@link Temporary temporaries} of a nest, and renames each.
 *
 * <p>Where later code reads the scalar, its loop ends with {@code scalar = temporary}, which needs
 * to run in the last iteration alone: see {@link #isCopyOut}.
 */
public final class Privatization {
  private final Set<Variable> liveAfter;
  private final List<Temporary> temporaries = new ArrayList<>();

  public Privatization(Set<Variable> liveAfter) {
    this.liveAfter = liveAfter;
  }

  public List<Temporary> temporaries() {
    return List.copyOf(temporaries);
  }

  public static boolean isCopyOut(Node node) {
    return node instanceof Assign && node.origin().equals(Origin.GENERATED);
  }

  /** {@code root} with {@code scalar} made a temporary of the innermost loops that allow it. */
  public Loop apply(Loop root, Variable scalar) {
    return loop(root, scalar, false, 1);
  }

  private Loop loop(Loop loop, Variable scalar, boolean readLater, int depth) {
    boolean carried = readFirst(List.of(loop), scalar);
    int before = temporaries.size();
    List<Node> body = list(loop.body(), scalar, readLater || carried, depth);
    boolean live = liveAfter.contains(scalar);
    if (readLater
        || carried
        || !Uses.mentions(body, scalar)
        || (live && (temporaries.size() > before || !alwaysAssigns(body, scalar)))) {
      return loop.withBody(body);
    }
    Variable copy =
        Variable.scalar(-1 - temporaries.size(), scalar.name(), scalar.type(), Variable.Home.NEST);
    temporaries.add(new Temporary(copy, scalar, depth));
    List<Node> renamed = new ArrayList<>(Rewrite.replace(body, scalar, Access.of(copy)));
    if (live) {
      renamed.add(
          new Assign(Access.of(scalar), Optional.empty(), Access.of(copy), Origin.GENERATED));
    }
    return loop.withBody(renamed);
  }

  private List<Node> list(List<Node> nodes, Variable scalar, boolean readLater, int depth) {
    List<Node> result = new ArrayList<>();
    for (Node node : nodes) {
      List<Node> rest = nodes.subList(result.size() + 1, nodes.size());
      boolean read = readFirst(rest, scalar) || (readLater && !alwaysAssigns(rest, scalar));
      result.add(
          switch (node) {
            case Loop loop -> loop(loop, scalar, read, depth + 1);
            case If guard ->
                new If(
                    guard.condition(),
                    list(guard.whenTrue(), scalar, read, depth),
                    list(guard.whenFalse(), scalar, read, depth),
                    guard.origin());
            default -> node;
          });
    }
    return result;
  }

  /** Whether {@code nodes} may read the value that {@code scalar} had before them. */
  private static boolean readFirst(List<Node> nodes, Variable scalar) {
    for (Node node : nodes) {
      boolean reads =
          switch (node) {
            case Assign assign when assign.written().variable().equals(scalar) ->
                assign.update().isPresent() || Uses.mentions(assign.value(), scalar);
            case If guard ->
                Uses.mentions(guard.condition(), scalar)
                    || readFirst(guard.whenTrue(), scalar)
                    || readFirst(guard.whenFalse(), scalar);
            default ->
                node.expressions().stream().anyMatch(expr -> Uses.mentions(expr, scalar))
                    || readFirst(node.children(), scalar);
          };
      if (reads || alwaysAssigns(List.of(node), scalar)) {
        return reads;
      }
    }
    return false;
  }

  private static boolean alwaysAssigns(List<Node> nodes, Variable scalar) {
    return nodes.stream()
        .anyMatch(node ->
            switch (node) {
              case Assign assign -> assign.written().variable().equals(scalar);
              case If guard ->
                  alwaysAssigns(guard.whenTrue(), scalar)
                      && alwaysAssigns(guard.whenFalse(), scalar);
              default -> false;
            });
  }
}
