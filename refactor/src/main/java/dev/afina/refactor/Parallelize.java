package dev.afina.refactor;

import dev.afina.ir.Execution;
import dev.afina.ir.Execution.Reduction;
import dev.afina.ir.Execution.Threads;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Variable;
import dev.afina.ir.Variable.Home;
import dev.afina.transform.Build;
import dev.afina.transform.Flow;
import dev.afina.transform.Privatization;
import dev.afina.transform.ReductionMatcher;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.LinearExpr;
import dev.afina.transform.bounds.LoopRange;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Shares a loop's iterations among OpenMP threads. Temporaries become private, and a scalar that
 * accumulates integers or truth values becomes a reduction. A sum of reals is refused, since its
 * rounding depends on the order.
 */
public record Parallelize() implements NestRefactoring {
  @Override
  public String name() {
    return "parallelize";
  }

  @Override
  public String title() {
    return "Parallelize with OpenMP";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    Variable counter = loop.counter();
    analysis.requireModellable();
    if (!analysis.nest().surroundings().threadsAllowed()) {
      throw MissedReason.THREADS_NOT_ALLOWED.at(loop.origin());
    }
    if (counter.type().bits() < Integer.SIZE) {
      throw MissedReason.NARROW_COUNTER_IN_REFACTORING.at(loop.origin(), counter.name());
    }
    Uses.loops(List.of(loop)).forEach(Directives::requireNone);
    analysis.requireRegular(loop, List.of());
    Set<Variable> temporaries = new Temporaries(analysis).in(List.of(loop.body()));
    temporaries.retainAll(Privatization.copyable(loop.body(), analysis.aliasing()));
    temporaries.removeIf(variable -> analysis.isLive(variable) && !isAlwaysSet(variable, loop));
    List<Reduction> reductions = reductions(loop.body(), analysis);
    Set<Variable> exempt = new HashSet<>(temporaries);
    reductions.forEach(reduction -> exempt.add(reduction.variable()));
    analysis.prove(
        "running " + counter.name() + " on threads", exempt, pair -> pair.together(0).negate());
    requirePrivateCounters(loop, temporaries);

    Map<Boolean, List<Variable>> byLiveness =
        temporaries.stream()
            .filter(variable -> variable.home() == Home.OUTSIDE)
            .collect(Collectors.partitioningBy(analysis::isLive));
    List<Variable> last = new ArrayList<>(byLiveness.getOrDefault(true, List.of()));
    if (analysis.isLive(counter)) {
      last.addFirst(counter);
    }
    Threads threads = hasUnequalIterations(loop) ? Threads.DYNAMIC : Threads.STATIC;
    Execution execution =
        new Execution(threads, false, byLiveness.getOrDefault(false, List.of()), last, reductions);
    SavedBounds saved = SavedBounds.withSimpleStep(loop, analysis);
    Loop directed = saved.loop().withExecution(execution);
    Privatization.copiedButHidden(directed)
        .ifPresent(variable -> {
          throw MissedReason.HIDDEN_USE.at(loop.origin(), variable.name());
        });
    List<Node> shared = Build.joined(saved.setup(), List.of(directed));
    // Without an iteration, OpenMP leaves a last copy undefined, and its count may overflow.
    LoopRange range = new LoopRange(loop);
    boolean mayBeEmpty =
        last.isEmpty()
            && range.literalStep().isPresent()
            && (range.from() instanceof IntegerLiteral || range.to() instanceof IntegerLiteral);
    return new Replacement(
        "shared %s among threads".formatted(counter.name()),
        mayBeEmpty ? shared : range.whenEntered(shared, analysis.isLive(counter)));
  }

  /**
   * Fortran's OpenMP makes inner counters private unasked, even if one iteration alone sets them.
   */
  private static void requirePrivateCounters(Loop loop, Set<Variable> temporaries) {
    for (Loop inner : Uses.loops(loop.body()).toList()) {
      if (inner.counter().home() != Home.NEST && !temporaries.contains(inner.counter())) {
        throw MissedReason.COUNTER_PER_THREAD.at(inner.origin(), inner.counter().name());
      }
    }
  }

  private static boolean isAlwaysSet(Variable variable, Loop loop) {
    return Flow.alwaysAssigns(
        loop.body().stream().takeWhile(node -> !Flow.mayContinue(node)).toList(), variable);
  }

  private static boolean hasUnequalIterations(Loop loop) {
    return Uses.loops(loop.body())
        .anyMatch(inner ->
            LinearExpr.difference(inner.limit(), inner.first()).isEmpty()
                && Uses.boundsMention(inner, List.of(loop.counter())));
  }

  /** The scalars that are reduced with an operator whose order does not change the result. */
  private static List<Reduction> reductions(List<Node> body, Analysis analysis) {
    return Uses.changed(body).stream()
        .filter(variable -> variable.rank() == 0 && variable.home() == Home.OUTSIDE)
        .filter(variable -> !analysis.aliasing().isAliased(variable))
        // A thread's own copy would let it evaluate operands that the original skips.
        .filter(variable ->
            variable.type().isInteger() || !analysis.nest().surroundings().shortCircuits())
        .filter(variable -> !variable.type().rounds())
        .flatMap(variable ->
            ReductionMatcher.operator(body, Access.of(variable))
                .map(operator -> new Reduction(operator, variable))
                .stream())
        .toList();
  }
}
