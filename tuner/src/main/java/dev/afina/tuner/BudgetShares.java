package dev.afina.tuner;

import dev.afina.exec.Budget;
import dev.afina.tuner.race.Rounds;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.Conclusion;
import java.util.List;
import java.util.Optional;

/** Divides the budget among the optimizations, in their order. What one leaves goes to the next. */
final class BudgetShares {
  /** The most of a later stage's time that is kept to confirm the whole stack. */
  private static final double STACK_SHARE = 0.25;

  /** A search with less than these runs, its builds and these seconds has none to give away. */
  private static final int LEAST_RUNS = 6;

  private static final double LEAST_SEARCH_SECONDS = 15;

  /** A search whose candidates can change this much of the run gets all its usual time. */
  private static final double FULL_REACH = 0.5;

  private static final double LEAST_REACH = 0.15;

  private final Budget budget;
  private final List<Optimization> optimizations;
  private final double buildSeconds;
  private final boolean isService;
  private int current = -1;
  private double leftAtStart;
  private double baseSeconds;
  private double laterSeconds;
  private double stackSeconds;
  private double reach = 1;

  /** It sizes a budget that the user left open. The original took {@code buildSeconds} to build. */
  BudgetShares(
      Budget budget, List<Optimization> optimizations, double buildSeconds, boolean isService) {
    this.isService = isService;
    this.budget = budget;
    this.optimizations = optimizations;
    this.buildSeconds = buildSeconds;
    budget.planFor(
        Math.max(1, Math.floor(weightOf(optimizations))), run -> usualSeconds(optimizations, run));
  }

  void nextStage() {
    current++;
    reach = 1;
  }

  /** The current search can change only this {@code share} of the run. */
  void limitTo(double share) {
    reach = Math.clamp(share, LEAST_REACH, FULL_REACH) / FULL_REACH;
    expect(1);
  }

  /**
   * Gives the current optimization its part, once its base is known to take so many {@code
   * seconds}.
   */
  void allot(double seconds, Optional<Conclusion> earlierWinners) {
    baseSeconds = seconds;
    budget.reserve(0);
    leftAtStart = budget.remaining();
    stackSeconds = 0;
    expect(1);
    earlierWinners.ifPresent(earlier -> {
      double tuned = wallSeconds(Speedup.geometricMean(earlier.samples().tuned()));
      stackSeconds =
          BudgetPlanner.SLACK
              * stackRounds(earlier, tuned, STACK_SHARE * budget.remaining())
                  .seconds(wallSeconds(Speedup.geometricMean(earlier.samples().original())), tuned);
      expect(1);
    });
  }

  boolean hasLater() {
    return current + 1 < optimizations.size();
  }

  /** Later stages need the less, the smaller the {@code tunedShare} of this one's leader. */
  void expect(double tunedShare) {
    Optimization own = optimizations.get(current);
    List<Optimization> later = optimizations.subList(current + 1, optimizations.size());
    double wanted = usualSeconds(later, wallSeconds(tunedShare * baseSeconds));
    double all = wanted + reach * own.usualSeconds(baseSeconds, buildSeconds);
    double laterWeight = weightOf(later) / (weightOf(later) + reach * own.budgetWeight());
    laterSeconds =
        all > leftAtStart ? leftAtStart * wanted / all : wanted + laterWeight * (leftAtStart - all);
    if (later.stream().allMatch(each -> each.budgetWeight() <= own.budgetWeight())) {
      double least = LEAST_RUNS * baseSeconds + 4 * buildSeconds + reach * LEAST_SEARCH_SECONDS;
      laterSeconds = Math.clamp(leftAtStart - least, 0, laterSeconds);
    }
    budget.reserve(laterSeconds + stackSeconds);
  }

  /** A leader is worth more than a later search, so a long check may take the time of that. */
  void beginCheck() {
    budget.reserve(stackSeconds);
  }

  /** Gives later stages their time back, but for what the confirmation needs. */
  void endCheck(double confirmingSeconds) {
    laterSeconds = Math.clamp(budget.remaining() - confirmingSeconds, 0, laterSeconds);
    budget.reserve(laterSeconds + stackSeconds);
  }

  /**
   * Frees the time for the confirmation of all winners, the last of which takes {@code
   * tunedSeconds}.
   */
  Rounds beginStack(Conclusion earlier, double tunedSeconds) {
    budget.reserve(laterSeconds);
    return stackRounds(earlier, tunedSeconds, budget.remaining());
  }

  /** A server's score says nothing of what its trial takes. */
  private double wallSeconds(double score) {
    return isService ? baseSeconds : score;
  }

  private Rounds stackRounds(Conclusion earlier, double tunedSeconds, double available) {
    return Rounds.fitting(
        wallSeconds(Speedup.geometricMean(earlier.samples().original())),
        wallSeconds(tunedSeconds),
        Rounds.USUAL_NOISE,
        available / BudgetPlanner.SLACK);
  }

  private double usualSeconds(List<Optimization> some, double runSeconds) {
    return some.stream().mapToDouble(each -> each.usualSeconds(runSeconds, buildSeconds)).sum();
  }

  private static double weightOf(List<Optimization> some) {
    return some.stream().mapToDouble(Optimization::budgetWeight).sum();
  }
}
