package dev.afina.jit.search;

import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.CholeskyDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/**
 * What the timings so far say of each choice: a Bayesian regression of log time on the choices.
 *
 * <p>Most choices gain less than two runs differ by chance, so no pair of runs could tell them
 * apart. Here every run counts for every choice. Noise is partly fresh in each run, and partly a
 * drift that runs close in time share.
 */
public final class Effects {
  /** The likeliest of these is taken as the standard deviation of the noise. */
  private static final List<Double> NOISES = List.of(0.015, 0.03, 0.06, 0.1, 0.14, 0.2);

  private static final double DRIFT_SECONDS = 20;

  /** How far a candidate may be from the sum of its choices. */
  private static final double INTERACTION = 0.025;

  /** The original's own time is all but unknown beforehand. */
  private static final double BASE_VARIANCE = 1;

  /**
   * One run.
   *
   * @param moment when it ended, in seconds from any fixed start
   */
  public record Timing(Combination candidate, double seconds, double moment) {}

  private final List<Choice> choices;
  private final RealVector gains;
  private final RealMatrix covariance;
  private final double noise;

  /** Needs at least one timing, and {@code choices} must include all that were timed. */
  public Effects(List<Choice> choices, List<Timing> timings) {
    this.choices = List.copyOf(choices);
    RealVector believed = vector(choice -> choice.belief().gain());
    RealMatrix doubt =
        MatrixUtils.createRealDiagonalMatrix(
            vector(it -> Math.pow(it.belief().spread(), 2)).toArray());
    RealMatrix design = MatrixUtils.createRealMatrix(timings.size(), choices.size());
    RealVector speeds = new ArrayRealVector(timings.size());
    for (int run = 0; run < timings.size(); run++) {
      design.setRowVector(run, indicator(timings.get(run).candidate()));
      speeds.setEntry(run, Math.log(timings.getFirst().seconds() / timings.get(run).seconds()));
    }
    RealVector surprise = speeds.subtract(design.operate(believed));
    RealMatrix link = doubt.multiply(design.transpose());
    RealMatrix signal = design.multiply(link).scalarAdd(BASE_VARIANCE);
    Map<Double, CholeskyDecomposition> fits = new TreeMap<>();
    NOISES.forEach(deviation -> fits.put(deviation, factor(signal.add(noise(timings, deviation)))));
    Map.Entry<Double, CholeskyDecomposition> likeliest =
        Collections.max(
            fits.entrySet(),
            Comparator.comparingDouble(it -> logLikelihood(it.getValue(), surprise)));
    noise = likeliest.getKey();
    CholeskyDecomposition fit = likeliest.getValue();
    gains = believed.add(link.operate(fit.getSolver().solve(surprise)));
    covariance = doubt.subtract(link.multiply(fit.getSolver().solve(link.transpose())));
  }

  private static RealMatrix noise(List<Timing> timings, double deviation) {
    RealMatrix shared = MatrixUtils.createRealIdentityMatrix(timings.size());
    for (int row = 0; row < timings.size(); row++) {
      for (int column = 0; column < timings.size(); column++) {
        Timing one = timings.get(row);
        Timing other = timings.get(column);
        double drift = Math.exp(-Math.abs(one.moment() - other.moment()) / DRIFT_SECONDS);
        double own = one.candidate().equals(other.candidate()) ? INTERACTION * INTERACTION : 0;
        shared.setEntry(
            row, column, deviation * deviation * (shared.getEntry(row, column) + drift) / 2 + own);
      }
    }
    return shared;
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

  private RealVector vector(ToDoubleFunction<Choice> entry) {
    return new ArrayRealVector(choices.stream().mapToDouble(entry).toArray());
  }

  private RealVector indicator(Combination candidate) {
    return vector(choice -> candidate.choices().contains(choice) ? 1 : 0);
  }

  /** The standard deviation of the logarithm of a run's time. */
  public double noise() {
    return noise;
  }

  /** Over the original. */
  public double speedup(Combination candidate) {
    return Math.exp(indicator(candidate).dotProduct(gains));
  }

  /** The candidate of {@code allowed} choices that is expected to be fastest, after the tolls. */
  public Combination best(Predicate<Choice> allowed) {
    return bestUnder(gains, allowed);
  }

  /** Thompson sampling: each candidate is drawn as often as it is likely to be the best. */
  public Combination draw(Predicate<Choice> allowed, Random random) {
    RealVector chance = vector(_ -> random.nextGaussian());
    return bestUnder(gains.add(factor(covariance).getL().operate(chance)), allowed);
  }

  /** The axes are independent, but for those that need C2. */
  private Combination bestUnder(RealVector supposed, Predicate<Choice> allowed) {
    RealVector net = supposed.subtract(vector(choice -> choice.belief().toll()));
    return Stream.of(allowed, allowed.and(choice -> !choice.turnsC2Off()))
        .map(open -> bestOnEachAxis(net, open))
        .max(Comparator.comparingDouble(candidate -> indicator(candidate).dotProduct(net)))
        .orElseThrow();
  }

  private Combination bestOnEachAxis(RealVector net, Predicate<Choice> open) {
    Map<Axis, Choice> best = new EnumMap<>(Axis.class);
    IntStream.range(0, choices.size())
        .filter(index -> net.getEntry(index) > 0 && open.test(choices.get(index)))
        .boxed()
        .sorted(Comparator.comparingDouble(net::getEntry))
        .forEach(index -> best.put(choices.get(index).axis(), choices.get(index)));
    return new Combination(List.copyOf(best.values()));
  }
}
