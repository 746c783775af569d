package dev.afina.layout.store;

import dev.afina.exec.BadInput;

/**
 * How a run joins the Bayesian history.
 *
 * @param alpha0 the weight of a run that takes the mean time
 * @param gamma how steeply the weight rises with each second more
 * @param epsilon the probability of an edge that one side lacks
 */
public record Weighting(double alpha0, double gamma, double epsilon) {
  /** The settings of the thesis. */
  public static final Weighting USUAL = new Weighting(0.8, 1, 0.05);

  public Weighting {
    if (!(alpha0 > 0 && alpha0 < 1 && epsilon > 0 && epsilon < 1)) {
      throw new BadInput("usage", "alpha and epsilon must be between 0 and 1");
    }
    if (!(gamma >= 0 && Double.isFinite(gamma))) {
      throw new BadInput("usage", "gamma must be 0 or more");
    }
  }
}
