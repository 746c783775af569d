package dev.afina.refactor;

import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Expr;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.If;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Origin;
import dev.afina.ir.Replacement;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Moves a condition that the loop cannot change out of it: {@code for (...) if (c) A else B}
 * becomes {@code if (c) for (...) A else for (...) B}. Nothing changes order, so the body may hold
 * anything that can be copied.
 */
public record Unswitch() implements NestRefactoring {
  @Override
  public String name() {
    return "unswitch";
  }

  @Override
  public String title() {
    return "Unswitch an invariant condition";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    BodyCopy.requirePossible(loop.body());
    List<Node> executed =
        analysis.isCounted(loop) ? MustExecute.statements(loop.body()) : List.of();
    If guard =
        Uses.nodes(loop.body())
            .filter(If.class::isInstance)
            .map(If.class::cast)
            .filter(found -> analysis.isInvariant(found.condition(), List.of()))
            .filter(found -> Flow.cannotFail(found.condition()) || executed.contains(found))
            .findFirst()
            .orElseThrow(() -> MissedReason.NO_INVARIANT_CONDITION.at(loop.origin()));
    Expr condition = guard.condition();
    List<Node> both =
        List.of(
            new If(
                condition,
                decided(condition, true, analysis),
                decided(condition, false, analysis),
                Origin.GENERATED));
    return new Replacement(
        "moved the condition at line %d out of the loop on %s"
            .formatted(guard.origin().line(), loop.counter().name()),
        Flow.cannotFail(condition)
            ? both
            : new LoopRange(loop).whenEntered(both, analysis.isLive(loop.counter())));
  }

  private static List<Node> decided(Expr condition, boolean outcome, Analysis analysis) {
    Expr plain = Rewrite.plain(condition);
    Function<Node, Stream<Node>> decide =
        node ->
            node instanceof If guard && Rewrite.plain(guard.condition()).equals(plain)
                ? Build.scoped(outcome ? guard.whenTrue() : guard.whenFalse()).stream()
                : Stream.of(node);
    return Rewrite.lists(
        List.of(analysis.root()),
        list -> list.stream().flatMap(decide).filter(node -> !isIdle(node, analysis)).toList());
  }

  private static boolean isIdle(Node node, Analysis analysis) {
    return node instanceof Loop loop
        && loop.body().isEmpty()
        && analysis.isCounted(loop)
        && !analysis.isLive(loop.counter())
        && Flow.isOnlyACounter(analysis.nest().nodes(), loop.counter())
        && loop.execution().threads() != Threads.DIRECTIVE;
  }
}
