package dev.afina.refactor;

import dev.afina.ir.Expr;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Assign;
import dev.afina.ir.Node.Declare;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Makes a nest perfect by moving a scalar's assignment into the inner loop: {@code t = x(j); do i;
 * y(i) = t} becomes {@code do i; t = x(j); y(i) = t}.
 */
final class ScalarSinking {
  private final Band band;
  private final Analysis analysis;
  private final Set<Variable> temporaries;

  private ScalarSinking(Band band, Analysis analysis) {
    this.band = band;
    this.analysis = analysis;
    temporaries = new Temporaries(analysis).deadAfter(List.of(analysis.root().body()));
  }

  /**
   * The outermost loop of {@code band}, with each such temporary moved towards the innermost body.
   */
  static Loop into(Band band, Analysis analysis) {
    return new ScalarSinking(band, analysis).sunk(0, List.of());
  }

  private Loop sunk(int level, List<Node> fromAbove) {
    Loop loop = band.loops().get(level);
    if (level == band.size() - 1) {
      return loop.withBody(Build.joined(fromAbove, loop.body()));
    }
    int position = band.positions().get(level);
    Loop inner = band.loops().get(level + 1);
    List<Node> before = new ArrayList<>(Build.joined(fromAbove, loop.body().subList(0, position)));
    List<Node> sinking = new ArrayList<>();
    for (int at = before.size() - 1; at >= 0; at--) {
      List<Node> passed = Build.joined(before.subList(at + 1, before.size()), List.of(inner));
      if (canSink(before.get(at), passed, sinking)) {
        sinking.addFirst(before.remove(at));
      }
    }
    before.add(sunk(level + 1, sinking));
    return loop.withBody(
        Build.joined(before, loop.body().subList(position + 1, loop.body().size())));
  }

  /** {@code passed} ends with the inner loop, at whose top {@code sinking} will stand. */
  private boolean canSink(Node node, List<Node> passed, List<Node> sinking) {
    Optional<Expr> value =
        switch (node) {
          case Assign assign when assign.update().isEmpty() -> Optional.of(assign.value());
          case Declare declare -> declare.initial();
          default -> Optional.empty();
        };
    if (value.isEmpty()) {
      return false;
    }
    Variable scalar = Uses.modified(List.of(node)).iterator().next();
    Loop inner = (Loop) passed.getLast();
    List<Node> users = Build.joined(sinking, inner.body());
    long ownUses = node instanceof Assign ? 1 : 0;
    return temporaries.contains(scalar)
        && Uses.count(scalar, analysis.nest().nodes()) == ownUses + Uses.count(scalar, users)
        && !Uses.isHidden(scalar, analysis.nest().nodes())
        && !Uses.counters(analysis.nest().nodes()).contains(scalar)
        && !Uses.modified(users).contains(scalar)
        && !Uses.mentionsAny(
            value.get(), analysis.aliasing().changing(Build.joined(passed, sinking)))
        && Uses.variables(List.of(node)).stream()
            .noneMatch(name -> Uses.hasNameClash(name, passed));
  }
}
