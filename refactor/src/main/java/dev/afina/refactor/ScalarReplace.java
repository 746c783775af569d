package dev.afina.refactor;

import dev.afina.ir.MissedReason;
import dev.afina.ir.Node;
import dev.afina.ir.Replacement;
import java.util.List;

/**
 * Keeps elements in scalars, in a loop and in those inside it. One that a loop uses throughout is
 * loaded before the loop and stored after it: {@code for (k...) c[i] += a[k]} becomes {@code t =
 * c[i]; for (k...) t += a[k]; c[i] = t}. One that several statements use is loaded and stored once,
 * and one that the next iteration uses again is handed on to it.
 */
public record ScalarReplace() implements NestRefactoring {
  @Override
  public String name() {
    return "scalar-replace";
  }

  @Override
  public String title() {
    return "Keep elements in scalars (scalar-replace)";
  }

  @Override
  public Replacement applyTo(Analysis analysis) {
    analysis.requireModellable();
    ScalarPromotion promotion = new ScalarPromotion(analysis);
    List<Node> nodes = promotion.replaceIn(analysis.root());
    if (promotion.arrays().isEmpty()) {
      throw MissedReason.NO_REUSED_ELEMENT.at(analysis.root().origin());
    }
    return new Replacement(
        "kept elements of %s in scalars".formatted(String.join(", ", promotion.arrays())), nodes);
  }
}
