package dev.afina.layout.network;

import dev.afina.layout.profile.Renumbering;
import dev.afina.layout.profile.Weights;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * For each arc, the probability that its child runs if that parent alone has run. Under noisy-OR
 * these few numbers stand for a whole table. Its cycles are cut only when it is solved, since two
 * runs may cut them in different places.
 */
public record Network(Map<Arc, Double> probabilities) {
  public static final Network EMPTY = new Network(Map.of());

  /** Probabilities stay this far from 0 and 1, where a geometric mean could never move them. */
  static final double LEAST = 0.001;

  static double clamped(double probability) {
    return Math.clamp(probability, LEAST, 1 - LEAST);
  }

  /**
   * Step 3 (section 4.5): this history, joined by a {@code run} of weight {@code alpha}.
   *
   * @param epsilon the probability of an arc on the side that lacks it
   */
  public Network joinedBy(Network run, double alpha, double epsilon) {
    if (probabilities.isEmpty()) {
      return run;
    }
    return new Network(
        Weights.of(probabilities)
            .joinedBy(
                run.probabilities, epsilon, (old, fresh) -> geometricMean(old, fresh, alpha)));
  }

  /** Equation 4.5: q = q^(1 − α) p^α / Z, where Z sums over the child's two values. */
  static double geometricMean(double old, double fresh, double alpha) {
    double q = clamped(old);
    double p = clamped(fresh);
    double on = Math.pow(q, 1 - alpha) * Math.pow(p, alpha);
    double off = Math.pow(1 - q, 1 - alpha) * Math.pow(1 - p, alpha);
    return on / (on + off);
  }

  public Network renumbered(Renumbering renumbering) {
    Predicate<Node> possible =
        node -> !node.followsACall() || renumbering.mayCall(node.block(), node.after());
    if (renumbering.keepsEveryBlock()
        && probabilities.keySet().stream()
            .allMatch(arc -> possible.test(arc.parent()) && possible.test(arc.child()))) {
      return this;
    }
    Function<Node, Optional<Node>> moved =
        node ->
            renumbering.apply(node.block()).map(it -> new Node(it, node.after())).filter(possible);
    Map<Arc, Double> kept = new LinkedHashMap<>();
    probabilities.forEach((arc, probability) ->
        moved
            .apply(arc.parent())
            .flatMap(parent -> moved.apply(arc.child()).map(child -> new Arc(parent, child)))
            .ifPresent(it -> kept.put(it, probability)));
    return new Network(kept);
  }
}
