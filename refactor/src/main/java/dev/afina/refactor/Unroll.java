package dev.afina.refactor;

import dev.afina.ir.Effects.Trait;
import dev.afina.ir.Execution;
import dev.afina.ir.Expr;
import dev.afina.ir.Expr.Access;
import dev.afina.ir.MissedReason;
import dev.afina.ir.Nest;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Break;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Operator;
import dev.afina.ir.Replacement;
import dev.afina.ir.Shape;
import dev.afina.ir.Variable;
import dev.afina.transform.Build;
import dev.afina.transform.Rewrite;
import dev.afina.transform.Uses;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import dev.afina.transform.bounds.RemainderSplit;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Repeats a loop's body. Nothing changes order, so the body may hold anything that can be copied.
 *
 * <pre>
 * for (i = 0; i < n; i++) f(i);
 * </pre>
 *
 * becomes, by 2,
 *
 * <pre>
 * for (i = 0; i < n - n % 2; i += 2) { f(i); f(i + 1); }
 * for (i = n - n % 2; i < n; i++) f(i);
 * </pre>
 */
public record Unroll(int factor) implements NestRefactoring {
  public Unroll {
    if (factor < 2) {
      throw new IllegalArgumentException("a loop is unrolled by at least 2");
    }
  }

  @Override
  public String name() {
    return "unroll";
  }

  @Override
  public String title() {
    return "Unroll by " + factor;
  }

  @Override
  public Nest prepare(Nest nest) {
    return Jumps.withoutOwnContinues(nest);
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    BodyCopy.requireFewEnough(factor, loop);
    BodyCopy.requirePossible(loop.body());
    Jumps.forbid(loop.body(), Trait.CONTINUES);
    String summary = "unrolled %s by %d".formatted(loop.counter().name(), factor);
    boolean splits =
        analysis.isCounted(loop)
            && new RemainderSplit(new LoopRange(loop), factor, analysis.nest().surroundings())
                .isPossible()
            && Jumps.find(loop.body(), Trait.LEAVES).isEmpty()
            && !Uses.isHidden(loop.counter(), loop.body());
    return splits
        ? new Replacement(summary, split(analysis))
        : new Replacement(summary + ", with a test after each copy", stepwise(analysis));
  }

  private List<Node> split(Analysis analysis) {
    SavedBounds saved = SavedBounds.of(analysis.root(), analysis);
    Loop loop = saved.loop();
    List<Node> group =
        IntStream.range(0, factor)
            .mapToObj(steps -> Build.scoped(BodyCopy.SAME.ahead(loop, steps).of(loop.body())))
            .flatMap(List::stream)
            .toList();
    return Build.joined(
        saved.setup(),
        new RemainderSplit(saved.range(), factor, analysis.nest().surroundings())
            .into(group, loop.body(), analysis.isLive(loop.counter()), analysis.names()));
  }

  /** The counter holds its true value in each copy, and the loop can be left at any of them. */
  private List<Node> stepwise(Analysis analysis) {
    Loop loop = analysis.root();
    if (Directives.claimIndependence(loop)) {
      throw MissedReason.HAS_DIRECTIVE.at(loop.origin(), loop.counter().name());
    }
    if (analysis.nest().surroundings().retestsBounds()) {
      Operator comparison =
          switch (loop.bound()) {
            case BELOW -> Operator.LESS;
            case UP_TO, BY_STEP -> Operator.LESS_EQUAL;
            case ABOVE -> Operator.GREATER;
            case DOWN_TO -> Operator.GREATER_EQUAL;
          };
      List<Node> copies =
          copies(loop, IntegerExprs.test(comparison, Access.of(loop.counter()), loop.limit()));
      // The header takes the last step, and makes the last test.
      return List.of(loop.withBody(copies.subList(0, copies.size() - 2)));
    }
    if (!new LoopRange(loop).isCounted()) {
      throw MissedReason.NOT_COUNTED_IN_REFACTORING.at(loop.origin(), loop.counter().name());
    }
    // The body may not assign a counter, so another one drives the loop.
    SavedBounds saved = SavedBounds.of(loop, analysis);
    Loop header = saved.loop();
    Variable driver =
        analysis.names().variable(loop.counter(), "round", loop.counter().type(), Shape.SCALAR);
    List<Node> copies = copies(header, saved.range().admits(Access.of(loop.counter())));
    return Build.joined(
        saved.setup(),
        List.of(
            Build.assign(loop.counter(), saved.range().first()),
            header.withCounter(driver).withBody(copies).withExecution(Execution.IN_ORDER)));
  }

  private List<Node> copies(Loop loop, Expr goesOn) {
    Access counter = Access.of(loop.counter());
    LoopRange range = new LoopRange(loop);
    Expr next =
        range.isCounted()
            ? range.advanced(counter, 1)
            : IntegerExprs.combine(Operator.ADD, counter, loop.step());
    List<Node> between =
        Build.joined(
            List.of(Build.assign(loop.counter(), next)),
            Build.when(Rewrite.not(goesOn), List.of(new Break())));
    return Collections.nCopies(factor, Build.joined(Build.scoped(loop.body()), between)).stream()
        .flatMap(List::stream)
        .toList();
  }
}
