package dev.afina.jit.online;

import dev.afina.jit.plan.Option;
import dev.afina.jit.plan.Plan;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The plans of one method as the arms of a bandit, played by UCB1 (Auer et al., 2002).
 *
 * @param pulls all so far, in this run of the program and in earlier ones
 */
record Bandit(List<Pull> pulls) {
  /** The plans that a directive can set, and that may make a hot method cheaper. */
  static final List<Plan> ARMS =
      List.of(
          Plan.DEFAULT,
          Plan.of(Option.NO_C2),
          Plan.of(Option.NO_CALLEES),
          Plan.of(Option.PLAIN_LAYOUT),
          Plan.of(Option.NO_C1));

  private static final int MOST_PULLS = 2 * ARMS.size();

  /** The noise of one pull, by which the confidence bounds are scaled. */
  private static final double NOISE = 0.05;

  /** What a plan must save to be worth more than the default. */
  private static final double LEAST_GAIN = 0.03;

  /**
   * One trial of a plan.
   *
   * @param cost the logarithm of the method's time, over its time before any trial
   */
  record Pull(Plan plan, double cost) {}

  Bandit {
    pulls = List.copyOf(pulls);
  }

  Bandit after(Pull pull) {
    return new Bandit(Stream.concat(pulls.stream(), Stream.of(pull)).toList());
  }

  List<Plan> untried() {
    return ARMS.stream().filter(arm -> costs(arm).isEmpty()).toList();
  }

  /** The tried arm that may be the cheapest. Empty once the pulls are used up. */
  Optional<Plan> mostPromising() {
    return pulls.size() >= MOST_PULLS
        ? Optional.empty()
        : tried().min(Comparator.comparingDouble(this::lowerBound));
  }

  private double lowerBound(Plan arm) {
    return meanCost(arm) - NOISE * Math.sqrt(2 * Math.log(pulls.size()) / costs(arm).size());
  }

  /** The part of the default plan's time that {@code arm} saves. */
  double gain(Plan arm) {
    return 1 - Math.exp(meanCost(arm) - meanCost(Plan.DEFAULT));
  }

  /** The arms that clearly beat the default, best first; or else the default. */
  List<Plan> winners() {
    List<Plan> winners =
        tried()
            .filter(arm -> gain(arm) >= LEAST_GAIN)
            .sorted(Comparator.comparingDouble(this::meanCost))
            .toList();
    return winners.isEmpty() ? List.of(Plan.DEFAULT) : winners;
  }

  private Stream<Plan> tried() {
    return ARMS.stream().filter(arm -> !costs(arm).isEmpty());
  }

  private double meanCost(Plan arm) {
    return costs(arm).stream().mapToDouble(Double::doubleValue).average().orElse(0);
  }

  private List<Double> costs(Plan arm) {
    return pulls.stream().filter(pull -> pull.plan().equals(arm)).map(Pull::cost).toList();
  }
}
