package dev.afina.refactor;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Uses;
import java.util.List;
import java.util.Set;

/**
 * Computes once, before a loop, what is the same in all its iterations. It never evaluates what the
 * original would not: {@code for (i = 0; i < n; i++) a[i] = x / n} becomes {@code if (n > 0) { t =
 * x / n; for (...) a[i] = t; }}.
 */
public record Hoist() implements NestRefactoring {
  @Override
  public String name() {
    return "hoist";
  }

  @Override
  public String title() {
    return "Hoist invariant code";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    if (!analysis.isCounted(loop)) {
      throw MissedReason.NOT_COUNTED_IN_REFACTORING.at(loop.origin(), loop.counter().name());
    }
    InvariantMotion motion = new InvariantMotion(analysis);
    List<Node> body = motion.extractFrom(loop.body());
    if (motion.count() == 0) {
      throw MissedReason.NOTHING_INVARIANT.at(loop.origin());
    }
    // The header is evaluated after the hoisted statements, and must not see what they assign.
    Set<Variable> assigned = analysis.aliasing().changing(motion.preheader());
    boolean affected = Uses.boundsMention(loop, assigned);
    SavedBounds saved =
        affected ? SavedBounds.of(loop, analysis) : new SavedBounds(List.of(), loop);
    List<Node> nodes = Build.joined(motion.preheader(), List.of(saved.loop().withBody(body)));
    List<Node> guarded = saved.range().whenEntered(nodes, analysis.isLive(loop.counter()));
    return new Replacement(
        "hoisted %d %s out of the loop on %s"
            .formatted(
                motion.count(),
                motion.count() == 1 ? "computation" : "computations",
                loop.counter().name()),
        Build.joined(saved.setup(), Build.scoped(guarded)));
  }
}
