package dev.afina.layout.network;

import dev.afina.exec.BadInput;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/**
 * Step 4 (figure 4.2): simulated annealing finds the most probable blocks, given the entry.
 *
 * @param cooling β, by which the temperature is multiplied after each sweep
 */
public record Annealing(
    double firstTemperature, double lastTemperature, double cooling, long seed) {
  /** The settings of the thesis, which make 456 sweeps. */
  public static final Annealing USUAL = new Annealing(1e4, 1, 0.98, 0);

  private static final int MOST_SWEEPS = 100_000;

  /** Rounding must not let a variable flip back and forth. */
  private static final double LEAST_GAIN = 1e-6;

  public Annealing {
    if (!(lastTemperature > 0 && firstTemperature >= lastTemperature)) {
      throw new BadInput("usage", "the last temperature must be above 0, and at most the first");
    }
    if (!(cooling > 0 && cooling < 1)
        || Math.log(lastTemperature / firstTemperature) / Math.log(cooling) > MOST_SWEEPS) {
      throw new BadInput(
          "usage",
          "beta must be between 0 and 1, and reach the last temperature in "
              + MOST_SWEEPS
              + " steps");
    }
  }

  /**
   * At T = 1 the state is only a random sample of the network. So this goes back to the best state
   * at the end of any sweep, and climbs from there until no single change helps.
   */
  NoisyOrState solve(Dag dag) {
    SplittableRandom random = new SplittableRandom(seed);
    NoisyOrState state = new NoisyOrState(dag);
    dag.evidence().forEach(variable -> state.set(variable, true));
    int[] free = IntStream.range(0, dag.size()).filter(variable -> !state.isOn(variable)).toArray();
    for (int variable : free) {
      state.set(variable, random.nextBoolean());
    }
    boolean[] best = new boolean[dag.size()];
    double sinceBest = Double.POSITIVE_INFINITY;
    for (double temperature = firstTemperature;
        temperature >= lastTemperature;
        temperature *= cooling) {
      sinceBest += sweep(state, free, temperature, random);
      if (sinceBest > 0) {
        sinceBest = 0;
        Arrays.stream(free).forEach(variable -> best[variable] = state.isOn(variable));
      }
    }
    Arrays.stream(free).forEach(variable -> state.set(variable, best[variable]));
    while (sweep(state, free, 0, random) > LEAST_GAIN) {
      // Each sweep at T = 0 makes the state more probable.
    }
    return state;
  }

  /**
   * Draws each variable anew by equation 4.1. Returns the gain in the logarithm of the probability.
   */
  private static double sweep(
      NoisyOrState state, int[] free, double temperature, SplittableRandom random) {
    double gain = 0;
    for (int variable : free) {
      double logOdds = state.logOdds(variable);
      boolean value = isBelowLogistic(random.nextDouble(), logOdds / temperature);
      if (value != state.isOn(variable)) {
        gain += value ? logOdds : -logOdds;
        state.set(variable, value);
      }
    }
    return gain;
  }

  /** The logistic curve's slope is at most ¼, so at a high temperature most draws need no exp. */
  private static boolean isBelowLogistic(double draw, double x) {
    return 4 * Math.abs(draw - 0.5) > Math.abs(x) ? draw < 0.5 : draw * (1 + Math.exp(-x)) < 1;
  }
}
