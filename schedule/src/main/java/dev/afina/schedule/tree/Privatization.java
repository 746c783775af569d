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

  /** {@code roots} with {@code scalar} made a temporary of the innermost loops that allow it. */
  public List<Node> apply(List<Node> roots, Variable scalar) {
    return list(roots, scalar, false, 0);
  }

  private Loop loop(Loop loop, Variable scalar, boolean readLater, int depth) {
    boolean carried = Flow.readFirst(List.of(loop), scalar);
    int before = temporaries.size();
    List<Node> body = list(loop.body(), scalar, readLater || carried, depth);
    boolean live = liveAfter.contains(scalar);
    if (readLater
        || carried
        || !Uses.mentions(body, scalar)
        || (live && (temporaries.size() > before || !Flow.alwaysAssigns(body, scalar)))) {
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
      if (node.depth() == 0) {
        result.add(node);
        continue;
      }
      List<Node> rest = nodes.subList(result.size() + 1, nodes.size());
      boolean read =
          Flow.readFirst(rest, scalar) || (readLater && !Flow.alwaysAssigns(rest, scalar));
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
}
