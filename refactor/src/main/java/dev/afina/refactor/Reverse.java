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
public record Reverse() implements Refactoring {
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
    LoopRange trip = new LoopRange(loop);
    boolean mirrors = canMirror(trip, analysis.nest().surroundings());
    List<Node> reversed = List.of(mirrors ? mirrored(trip) : shifted(trip));
    if (analysis.isLive(loop.counter())) {
      Directives.requireNone(loop);
      reversed =
          trip.whenEntered(
              Build.joined(reversed, List.of(Build.assign(loop.counter(), trip.exit()))), true);
    } else if (!mirrors || !trip.last().equals(trip.to())) {
      reversed = trip.whenEntered(reversed, false);
    }
    return new Replacement("reversed " + counter, reversed);
  }

  /** Whether the counter can take one step past its first value. */
  private static boolean canMirror(LoopRange trip, Surroundings surroundings) {
    if (trip.first() instanceof IntegerLiteral first && trip.literalStep().isPresent()) {
      return IntegerExprs.holds(trip.type(), first.value() - trip.literalStep().getAsLong());
    }
    // Fortran's integers end one above the least that fits.
    boolean fortranRange = !surroundings.retestsBounds() && trip.direction() > 0;
    return trip.hasUnitStep()
        && !trip.type().isUnsigned()
        && (fortranRange || trip.to() instanceof IntegerLiteral);
  }

  private static Loop mirrored(LoopRange trip) {
    Loop loop = trip.loop();
    Bound bound =
        loop.bound() == Bound.BY_STEP
            ? Bound.BY_STEP
            : trip.direction() > 0 ? Bound.DOWN_TO : Bound.UP_TO;
    return loop.withRange(trip.last(), bound, trip.first(), trip.stepTimes(-1));
  }

  /** The counter stays a step ahead, so it takes only values that it took in the original. */
  private static Loop shifted(LoopRange trip) {
    Loop loop = trip.loop().withBody(BodyCopy.SAME.ahead(trip.loop(), -1).of(trip.loop().body()));
    return loop.bound() == Bound.BY_STEP
        ? loop.withRange(
            trip.exit(), Bound.BY_STEP, trip.advanced(trip.first(), 1), trip.stepTimes(-1))
        : loop.withRange(
            trip.exit(),
            trip.direction() > 0 ? Bound.ABOVE : Bound.BELOW,
            trip.first(),
            trip.stepTimes(-1));
  }
}
