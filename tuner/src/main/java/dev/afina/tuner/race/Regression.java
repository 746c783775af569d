package dev.afina.tuner.race;

import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.Array2DRowRealMatrix;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * What the timings so far say of each factor: a Bayesian regression of log time on the factors.
 * Gains are logarithms of speed-ups.
 *
 * <p>Most factors gain less than two runs differ by chance, so no pair of runs could tell them
 * apart. Here every run counts for every factor. Noise is partly fresh in each run, and partly a
 * drift that runs close in time share.
 *
 * @param <F> a factor
 */
public final class Regression<F> {
  /** The likeliest of these is taken as the standard deviation of the noise. */
  private static final List<Double> NOISES = List.of(0.015, 0.03, 0.06, 0.1, 0.14, 0.2);

  private static final double DRIFT_SECONDS = 20;

  /** The original's own time is all but unknown beforehand. */
  private static final double BASE_VARIANCE = 1;

  /** What a factor is believed to gain before any run, and the standard deviation of that. */
  public record Prior<F>(F factor, double gain, double spread) {}

  /**
   * One run.
   *
   * @param moment when it ended, in seconds from any fixed start
   */
  public record Timing<F>(Set<F> factors, double seconds, double moment) {}

  private final List<Prior<F>> priors;
  private final RealVector gains;
  private final RealMatrix covariance;
  private final double noise;

  /**
   * Needs at least one timing, and a prior for each factor that was timed.
   *
   * @param interaction how far a candidate may be from the sum of its factors
   */
  public Regression(List<Prior<F>> priors, List<Timing<F>> timings, double interaction) {
    this.priors = List.copyOf(priors);
    RealVector believed = vector(Prior::gain);
    RealMatrix doubt =
        MatrixUtils.createRealDiagonalMatrix(vector(it -> Math.pow(it.spread(), 2)).toArray());
    RealMatrix design = MatrixUtils.createRealMatrix(timings.size(), priors.size());
    RealVector speeds = new ArrayRealVector(timings.size());
    for (int run = 0; run < timings.size(); run++) {
      design.setRowVector(run, indicator(timings.get(run).factors()));
      speeds.setEntry(run, Math.log(timings.getFirst().seconds() / timings.get(run).seconds()));
    }
    RealVector surprise = speeds.subtract(design.operate(believed));
    RealMatrix link = doubt.multiply(design.transpose());
    RealMatrix signal =
        design
            .multiply(link)
            .scalarAdd(BASE_VARIANCE)
            .add(
                between(
                    timings,
                    (one, other) ->
                        one.factors().equals(other.factors()) ? interaction * interaction : 0));
    RealMatrix unitNoise =
        between(
                timings,
                (one, other) -> Math.exp(-Math.abs(one.moment() - other.moment()) / DRIFT_SECONDS))
            .add(MatrixUtils.createRealIdentityMatrix(timings.size()))
            .scalarMultiply(0.5);
    Map<Double, CholeskyDecomposition> fits = new TreeMap<>();
    NOISES.forEach(deviation ->
        fits.put(deviation, factor(signal.add(unitNoise.scalarMultiply(deviation * deviation)))));
    Map.Entry<Double, CholeskyDecomposition> likeliest =
        Collections.max(
            fits.entrySet(),
            Comparator.comparingDouble(it -> logLikelihood(it.getValue(), surprise)));
    noise = likeliest.getKey();
    CholeskyDecomposition fit = likeliest.getValue();
    gains = believed.add(link.operate(fit.getSolver().solve(surprise)));
    covariance = doubt.subtract(link.multiply(fit.getSolver().solve(link.transpose())));
  }

  private RealMatrix between(
      List<Timing<F>> timings, ToDoubleBiFunction<Timing<F>, Timing<F>> entry) {
    double[][] entries = new double[timings.size()][timings.size()];
    for (int row = 0; row < timings.size(); row++) {
      for (int column = 0; column <= row; column++) {
        entries[row][column] = entry.applyAsDouble(timings.get(row), timings.get(column));
        entries[column][row] = entries[row][column];
      }
    }
    return new Array2DRowRealMatrix(entries, false);
  }

  /** Rounding leaves a product of matrices not quite symmetric. */
  private static CholeskyDecomposition factor(RealMatrix matrix) {
    return new CholeskyDecomposition(matrix.add(matrix.transpose()).scalarMultiply(0.5));
  }

  private static double logLikelihood(CholeskyDecomposition fit, RealVector surprise) {
    RealMatrix root = fit.getL();
    return -surprise.dotProduct(fit.getSolver().solve(surprise)) / 2
        - IntStream.range(0, root.getRowDimension())
            .mapToDouble(index -> Math.log(root.getEntry(index, index)))
            .sum();
  }

  private RealVector vector(ToDoubleFunction<Prior<F>> entry) {
    double[] entries = new double[priors.size()];
    Arrays.setAll(entries, index -> entry.applyAsDouble(priors.get(index)));
    return new ArrayRealVector(entries, false);
  }

  private RealVector indicator(Collection<F> factors) {
    return vector(prior -> factors.contains(prior.factor()) ? 1 : 0);
  }

  /** The standard deviation of the logarithm of a run's time. */
  public double noise() {
    return noise;
  }

  /** What some {@code factors} are expected to gain together. */
  public double gain(Collection<F> factors) {
    return indicator(factors).dotProduct(gains);
  }

  /** The standard deviation of what {@code one} gains over {@code other}. */
  public double doubt(Collection<F> one, Collection<F> other) {
    RealVector difference = indicator(one).subtract(indicator(other));
    return Math.sqrt(Math.max(0, difference.dotProduct(covariance.operate(difference))));
  }

  /** A {@link #gain} that is drawn as often as it is likely to be the true one. */
  public ToDoubleFunction<Collection<F>> draw(Random random) {
    RealVector drawn =
        gains.add(factor(covariance).getL().operate(vector(_ -> random.nextGaussian())));
    return factors -> indicator(factors).dotProduct(drawn);
  }
}
