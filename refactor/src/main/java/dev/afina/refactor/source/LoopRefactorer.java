package dev.afina.refactor.source;

import dev.afina.frontend.EditableLoop;
import dev.afina.frontend.FloatingPointEnvironment;
import dev.afina.frontend.LineFilter;
import dev.afina.frontend.Site;
import dev.afina.frontend.SourceUnit;
import dev.afina.frontend.text.Edit;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Refusal;
import dev.afina.ir.Replacement;
import dev.afina.refactor.Advice;
import dev.afina.refactor.Inline;
import dev.afina.refactor.LoopFacts;
import dev.afina.refactor.NestRefactoring;
import dev.afina.refactor.Parallelize;
import dev.afina.refactor.Refactoring;
import dev.afina.refactor.RefactoringDriver;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Refactors one loop. Its analysis serves every call, on one thread, until it is closed. */
public final class LoopRefactorer implements AutoCloseable {
  private static final Duration TIME_LIMIT = Duration.ofSeconds(10);

  /** The reasons that rule out any other order of the iterations, and so all advice. */
  private static final Set<String> FIX_THE_ORDER =
      Set.of("procedure-call", "impure-call", "input-output", "early-exit");

  private final SourceUnit unit;
  private final Site site;
  private final Duration timeLimit;
  private final Map<Boolean, Opened> byTakingNextLoop = new HashMap<>();

  private record Opened(EditableLoop loop, RefactoringDriver driver) {}

  public LoopRefactorer(SourceUnit unit, Site site) {
    this(unit, site, TIME_LIMIT);
  }

  /** Each call ends within {@code timeLimit}, if need be with a refusal. */
  public LoopRefactorer(SourceUnit unit, Site site, Duration timeLimit) {
    this.timeLimit = timeLimit;
    this.unit = unit;
    this.site = site;
  }

  /**
   * The edits that make {@code refactoring}. The file is not touched.
   *
   * @throws Refusal if it would change a result, or does not fit this loop
   */
  public Refactored apply(Refactoring refactoring) {
    return switch (refactoring) {
      case NestRefactoring ofNest -> applyToNest(ofNest);
      case Inline inline -> {
        List<Edit> edits = inline.editsOf(unit, site);
        yield new Refactored(
            "inlined the calls of "
                + edits.size()
                + (edits.size() == 1 ? " statement" : " statements"),
            edits);
      }
    };
  }

  private Refactored applyToNest(NestRefactoring refactoring) {
    Opened opened = open(refactoring.takesNextLoop());
    Replacement replacement = opened.driver().apply(refactoring);
    if (refactoring instanceof Parallelize
        && FloatingPointEnvironment.mattersTo(opened.loop().nest().root())) {
      requireDefaultEnvironment();
    }
    return new Refactored(replacement.summary(), opened.loop().replacedBy(replacement.nodes()));
  }

  private void requireDefaultEnvironment() {
    try {
      EnvironmentUse.of(unit)
          .ifPresent(use -> {
            throw MissedReason.FLOATING_POINT_ENVIRONMENT.at(site.origin(), use);
          });
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  public LoopFacts facts() {
    try {
      return open(false).driver().facts();
    } catch (Refusal unread) {
      return new LoopFacts(Optional.of(unread.reason()), List.of());
    }
  }

  /** The advice on this loop, without that on the loops inside it. */
  public List<Advice> advice() {
    try {
      boolean ordered =
          site instanceof Site.Unread unread && FIX_THE_ORDER.contains(unread.reason().id());
      return !ordered && mayGetAdvice(site, true) ? open(false).driver().advice() : List.of();
    } catch (Refusal unread) {
      return List.of();
    }
  }

  /**
   * Reading a long loop for editing is slow, so its innermost loops are asked first. One that was
   * not read counts only where it stands {@code alone}, with no loop beside it at any level.
   */
  private static boolean mayGetAdvice(Site outer, boolean alone) {
    boolean stillAlone = alone && outer.inner().size() == 1;
    return outer.inner().stream()
        .anyMatch(inner -> {
          if (!inner.inner().isEmpty()) {
            return mayGetAdvice(inner, stillAlone);
          }
          return inner instanceof Site.Read read
              ? Advice.mayConcern(read.nest().root())
              : stillAlone || LineFilter.wasSkipped(inner);
        });
  }

  private Opened open(boolean withNext) {
    return byTakingNextLoop.computeIfAbsent(
        withNext,
        _ -> {
          EditableLoop loop =
              withNext ? unit.editableLoops().withNext(site) : unit.editableLoops().loop(site);
          return new Opened(loop, new RefactoringDriver(loop.nest(), timeLimit));
        });
  }

  @Override
  public void close() {
    byTakingNextLoop.values().forEach(opened -> opened.driver().close());
  }
}
