package dev.afina.transform;

import dev.afina.ir.Expr.Access;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Variable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * A scalar that is assigned only under a fixed option passes no value between iterations: either
 * each assigns it anew, or none does. {@code if (on) s = x[i]; use(s)} becomes {@code if (on) t =
 * x[i] else t = s; use(t)}.
 */
public final class GuardedScalars {
  private static final int FIRST_ID = -4_000_000;

  private final Nest nest;
  private final Aliasing aliasing;
  private final Set<Variable> changing;

  private GuardedScalars(Nest nest) {
    this.nest = nest;
    aliasing = Aliasing.of(nest, true);
    changing = aliasing.changing(nest.nodes());
  }

  public static Nest apply(Nest nest) {
    GuardedScalars pass = new GuardedScalars(nest);
    return nest.withLoops(
        nest.loops().stream()
            .map(root -> root.withBody(Rewrite.lists(root.body(), pass::list)))
            .toList());
  }

  private List<Node> list(List<Node> written) {
    List<Node> nodes = written;
    for (int at = 0; at < nodes.size(); at++) {
      if (nodes.get(at) instanceof If option && !Uses.mentionsAny(option.condition(), changing)) {
        for (Variable scalar : Uses.changed(List.of(option))) {
          nodes =
              isSetOnlyBy(scalar, nodes.subList(at, nodes.size()))
                  ? withCopy(scalar, nodes, at)
                  : nodes;
        }
      }
    }
    return nodes;
  }

  /**
   * Whether the option that comes first in {@code scope} decides on all that the nest reads of
   * {@code scalar}.
   */
  private boolean isSetOnlyBy(Variable scalar, List<Node> scope) {
    If option = (If) scope.getFirst();
    List<Node> rest = scope.subList(1, scope.size());
    return scalar.rank() == 0
        && scalar.home() == Variable.Home.OUTSIDE
        && Flow.readFirst(rest, scalar)
        && !Uses.modified(rest).contains(scalar)
        && !Uses.mentions(option.whenFalse(), scalar)
        && Flow.alwaysAssigns(option.whenTrue(), scalar)
        && !Flow.readFirst(option.whenTrue(), scalar)
        && !nest.liveAfter().contains(scalar)
        && !aliasing.isAliased(scalar)
        && !Uses.isHidden(scalar, scope)
        && !Uses.counters(nest.nodes()).contains(scalar)
        && Uses.count(scalar, scope) == Uses.count(scalar, nest.nodes());
  }

  private static List<Node> withCopy(Variable scalar, List<Node> nodes, int at) {
    Variable copy =
        Variable.scalar(
            FIRST_ID - scalar.id(), scalar.name() + "_now", scalar.type(), Variable.Home.NEST);
    List<Node> scope =
        new ArrayList<>(Rewrite.replace(nodes.subList(at, nodes.size()), scalar, Access.of(copy)));
    If option = (If) scope.getFirst();
    scope.set(
        0,
        new If(
            option.condition(),
            option.whenTrue(),
            Lists.append(option.whenFalse(), Build.assign(copy, Access.of(scalar))),
            option.origin()));
    return Build.joined(nodes.subList(0, at), scope);
  }
}
