package dev.afina.refactor;

import dev.afina.ir.Expr.IntegerLiteral;
import dev.afina.ir.Node;
import dev.afina.ir.Node.Bound;
import dev.afina.ir.Node.Loop;
import dev.afina.ir.Replacement;
import dev.afina.ir.Surroundings;
import dev.afina.transform.Build;
import dev.afina.transform.bounds.IntegerExprs;
import dev.afina.transform.bounds.LoopRange;
import java.util.List;

/** Runs a loop's iterations backwards: {@code do i = 1, n} becomes {@code do i = n, 1, -1}. */
public record Reverse() implements NestRefactoring {
  @Override
  public String name() {
    return "reverse";
  }

  @Override
  public String title() {
    return "Reverse the loop";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    Loop loop = analysis.root();
    String counter = loop.counter().name();
    analysis.requireModellable();
    analysis.requireRegular(loop, List.of());
    analysis.prove(
        "reversing " + counter,
        new Temporaries(analysis).deadAfter(List.of(loop.body())),
        pair -> pair.together(0).negate());
    LoopRange range = new LoopRange(loop);
    boolean mirrors = canMirror(range, analysis.nest().surroundings());
    List<Node> reversed = List.of(mirrors ? mirrored(range) : shifted(range));
    if (analysis.isLive(loop.counter())) {
      Directives.requireNone(loop);
      reversed =
          range.whenEntered(
              Build.joined(reversed, List.of(Build.assign(loop.counter(), range.exit()))), true);
    } else if (!mirrors || !range.last().equals(range.to())) {
      reversed = range.whenEntered(reversed, false);
    }
    return new Replacement("reversed " + counter, reversed);
  }

  /** Whether the counter can take one step past its first value. */
  private static boolean canMirror(LoopRange range, Surroundings surroundings) {
    if (range.first() instanceof IntegerLiteral first && range.literalStep().isPresent()) {
      return IntegerExprs.holds(range.type(), first.value() - range.literalStep().getAsLong());
    }
    // Fortran's integers end one above the least that fits.
    boolean fortranRange = !surroundings.retestsBounds() && range.direction() > 0;
    return range.hasUnitStep()
        && !range.type().isUnsigned()
        && (fortranRange || range.to() instanceof IntegerLiteral);
  }

  private static Loop mirrored(LoopRange range) {
    Loop loop = range.loop();
    Bound bound =
        loop.bound() == Bound.BY_STEP
            ? Bound.BY_STEP
            : range.direction() > 0 ? Bound.DOWN_TO : Bound.UP_TO;
    return loop.withRange(range.last(), bound, range.first(), range.stepTimes(-1));
  }

  /** The counter stays a step ahead, so it takes only values that it took in the original. */
  private static Loop shifted(LoopRange range) {
    Loop loop =
        range.loop().withBody(BodyCopy.SAME.ahead(range.loop(), -1).of(range.loop().body()));
    return loop.bound() == Bound.BY_STEP
        ? loop.withRange(
            range.exit(), Bound.BY_STEP, range.advanced(range.first(), 1), range.stepTimes(-1))
        : loop.withRange(
            range.exit(),
            range.direction() > 0 ? Bound.ABOVE : Bound.BELOW,
            range.first(),
            range.stepTimes(-1));
  }
}
