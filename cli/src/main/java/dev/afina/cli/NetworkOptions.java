package dev.afina.cli;

import dev.afina.layout.network.Annealing;
import dev.afina.layout.store.Weighting;
import picocli.CommandLine.Option;

/** The parameters of Assis (2005). */
final class NetworkOptions {
  @Option(
      names = "--alpha",
      paramLabel = "X",
      description = "The weight of a run of the mean length (default: 0.8).")
  private double alpha = Weighting.USUAL.alpha0();

  @Option(
      names = "--gamma",
      paramLabel = "X",
      description = "How steeply that rises with each second more (default: 1).")
  private double gamma = Weighting.USUAL.gamma();

  @Option(
      names = "--epsilon",
      paramLabel = "X",
      description = "The probability of an edge that a run lacks (default: 0.05).")
  private double epsilon = Weighting.USUAL.epsilon();

  @Option(
      names = "--first-temperature",
      paramLabel = "T",
      description = "Of the annealing (default: 10000).")
  private double firstTemperature = Annealing.USUAL.firstTemperature();

  @Option(
      names = "--last-temperature",
      paramLabel = "T",
      description = "Where it ends (default: 1).")
  private double lastTemperature = Annealing.USUAL.lastTemperature();

  @Option(
      names = "--beta",
      paramLabel = "X",
      description = "By which each sweep cools it (default: 0.98).")
  private double beta = Annealing.USUAL.cooling();

  @Option(names = "--seed", paramLabel = "N", description = "For its random numbers (default: 0).")
  private long seed;

  Weighting weighting() {
    return new Weighting(alpha, gamma, epsilon);
  }

  Annealing annealing() {
    return new Annealing(firstTemperature, lastTemperature, beta, seed);
  }
}
