package dev.afina.refactor;

import dev.afina.ir.Execution;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Refusal;
import dev.afina.ir.Replacement;
import dev.afina.ir.Surroundings;
import dev.afina.polyhedral.isl.Isl;
import dev.afina.polyhedral.isl.IslError;
import dev.afina.polyhedral.isl.OutOfTime;
import dev.afina.polyhedral.model.DependenceGraph;
import dev.afina.refactor.LoopFacts.Stride;
import dev.afina.transform.Aliasing;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Applies refactorings to one nest, first without a run-time guard and then with one. It holds
 * native memory until it is closed, and serves one thread at a time. Every call ends within the
 * time limit, if need be with a refusal.
 */
public final class RefactoringDriver implements AutoCloseable {
  private final Nest nest;
  private final Duration timeLimit;
  private final Isl isl;
  private final Map<Key, Supplier<DependenceGraph>> models = new HashMap<>();

  private record Key(Nest nest, Aliasing aliasing) {}

  public RefactoringDriver(Nest nest, Duration timeLimit) {
    this.nest = nest;
    this.timeLimit = timeLimit;
    isl = new Isl(timeLimit);
  }

  /**
   * The refactored loop. Where the proof needs arrays to be apart, or rows to be long enough, the
   * code tests that, and keeps the original for the other case.
   *
   * @throws Refusal if it would change a result, or does not fit this loop
   */
  public Replacement apply(NestRefactoring refactoring) {
    Nest prepared = refactoring.prepare(nest);
    try {
      return apply(refactoring, _ -> prepared);
    } catch (Refusal refusal) {
      return retryWithoutScalarDependences(refactoring, prepared).orElseThrow(() -> refusal);
    }
  }

  /** {@code form} gives the nest to work on, with and without a test at run time. */
  private Replacement apply(NestRefactoring refactoring, Function<Boolean, Nest> form) {
    try {
      return bounded(() -> refactoring.applyTo(analysis(form.apply(false), false)));
    } catch (Refusal refusal) {
      if (Uses.opaques(nest.nodes()).findAny().isPresent()) {
        throw refusal;
      }
      return bounded(() -> guarded(refactoring, analysis(form.apply(true), true)));
    }
  }

  private Optional<Replacement> retryWithoutScalarDependences(
      NestRefactoring refactoring, Nest prepared) {
    Function<Boolean, Nest> form =
        guarded -> refactoring.removeScalarDependences(analysis(prepared, guarded));
    try {
      analysis(prepared, true).requireModellable();
      return form.apply(true).equals(prepared)
          ? Optional.empty()
          : Optional.of(apply(refactoring, form));
    } catch (Refusal stillIllegal) {
      return Optional.empty();
    }
  }

  public LoopFacts facts() {
    List<Stride> strides = Strides.along(nest.root());
    // Existing directives do not tell whether the iterations are independent, so they are ignored.
    Surroundings free =
        new Surroundings(
            nest.surroundings().takenNames(),
            true,
            nest.surroundings().shortCircuits(),
            nest.surroundings().retestsBounds());
    Nest plain = new Nest(withoutDirectives(nest.root()), nest.overlaps(), nest.liveAfter(), free);
    try (RefactoringDriver serial = new RefactoringDriver(plain, timeLimit)) {
      var _ = serial.apply(new Parallelize());
      return new LoopFacts(Optional.empty(), strides);
    } catch (Refusal refusal) {
      return new LoopFacts(Optional.of(refusal.reason()), strides);
    }
  }

  public List<Advice> advice() {
    return Strides.betterOrder(nest.root()).filter(advice -> isLegal(advice.remedy())).stream()
        .toList();
  }

  private boolean isLegal(NestRefactoring refactoring) {
    try {
      return !apply(refactoring).nodes().isEmpty();
    } catch (Refusal illegal) {
      return false;
    }
  }

  private static Loop withoutDirectives(Loop root) {
    UnaryOperator<Node> serial =
        node -> node instanceof Loop loop ? loop.withExecution(Execution.IN_ORDER) : node;
    return (Loop)
        Rewrite.lists(List.of(root), list -> list.stream().map(serial).toList()).getFirst();
  }

  private Replacement guarded(NestRefactoring refactoring, Analysis analysis) {
    Replacement replacement = refactoring.applyTo(analysis);
    return new Replacement(
        replacement.summary()
            + ", behind a test at run time that keeps the original where it is needed",
        analysis.codegen().guard(replacement.nodes(), nest.nodes()));
  }

  private Analysis analysis(Nest prepared, boolean guarded) {
    Aliasing aliasing = Aliasing.of(prepared, guarded);
    return new Analysis(
        prepared,
        aliasing,
        () -> models.computeIfAbsent(new Key(prepared, aliasing), this::attempt).get());
  }

  /** A failure is kept too, so that the time limit is not waited for again. */
  private Supplier<DependenceGraph> attempt(Key key) {
    try {
      DependenceGraph model = DependenceGraph.of(key.nest(), key.aliasing(), isl);
      if (!key.aliasing().guarded() && !model.model().assumptions().needNoGuard()) {
        throw MissedReason.NEEDS_GUARD.at(nest.origin());
      }
      return () -> model;
    } catch (Refusal | OutOfTime | IslError failure) {
      return () -> {
        throw failure;
      };
    }
  }

  private Replacement bounded(Supplier<Replacement> work) {
    try {
      return isl.lasting(work);
    } catch (OutOfTime _) {
      throw MissedReason.TOO_COMPLEX_IN_REFACTORING.at(nest.origin(), timeLimit.toSeconds());
    } catch (IslError error) {
      throw MissedReason.SOLVER_FAILED_IN_REFACTORING.at(
          nest.origin(), String.valueOf(error.getMessage()));
    }
  }

  @Override
  public void close() {
    isl.close();
  }
}
