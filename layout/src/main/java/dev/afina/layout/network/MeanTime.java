package dev.afina.layout.network;

/**
 * The weighted mean of the run times so far, by which the next run is weighed.
 *
 * @param weightedSeconds α₁t₁ + … + αᵢtᵢ
 * @param weights α₁ + … + αᵢ
 */
public record MeanTime(double weightedSeconds, double weights) {
  public static final MeanTime NONE = new MeanTime(0, 0);

  /** Equation 4.3, with T₀ = 0. */
  public double seconds() {
    return weights == 0 ? 0 : weightedSeconds / weights;
  }

  /** Equation 4.4: α = 1 / (1 + (1 − α₀) / α₀ · e^(−γ(t − T))). */
  public double weightOf(double runSeconds, double alpha0, double gamma) {
    return 1 / (1 + (1 - alpha0) / alpha0 * Math.exp(-gamma * (runSeconds - seconds())));
  }

  public MeanTime after(double runSeconds, double weight) {
    return new MeanTime(weightedSeconds + weight * runSeconds, weights + weight);
  }
}
