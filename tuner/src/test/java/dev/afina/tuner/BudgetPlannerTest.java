package dev.afina.tuner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Outcome;
import dev.afina.tuner.race.Confirmation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BudgetPlannerTest {
  private double now;

  /** The planner of a minute, as the search starts for an original that runs so long. */
  private BudgetPlanner afterARunOf(double seconds) {
    BudgetPlanner planner =
        new BudgetPlanner(
            new Budget(Optional.of(Duration.ofMinutes(1)), () -> now), 1, true, false);

    now += 2 + seconds;
    planner.noteRun(seconds);
    return planner;
  }

  @ParameterizedTest
  @CsvSource({"1,40", "3,33", "6,22", "10,13", "14,2"})
  void aLargeGainLeavesMostOfTheTimeToTheSearch(double runSeconds, double leastSearch) {
    BudgetPlanner planner = afterARunOf(runSeconds);
    double search = planner.searchSeconds(0.1, true);
    assertThat(search).isGreaterThan(leastSearch);

    now += search + 1 + 1.1 * runSeconds;
    assertThat(planner.rounds(0.1).seconds(runSeconds, 0.1 * runSeconds))
        .isLessThan(planner.remaining());
  }

  @ParameterizedTest
  @CsvSource({"1", "3", "6"})
  void aSearchThatOverrunsStillLeavesTimeForTheFloors(double runSeconds) {
    BudgetPlanner planner = afterARunOf(runSeconds);
    now += planner.searchSeconds(0.1, false) + 0.5;

    assertThat(planner.searchSeconds(0.1, false)).isNegative();
    assertThat(planner.closingSeconds(0.1)).isGreaterThan(0.1 * runSeconds);
  }

  @ParameterizedTest
  @CsvSource({"3", "6", "10"})
  void aSlowRunOfTheOriginalStillLeavesTimeToConfirm(double runSeconds) {
    BudgetPlanner planner = afterARunOf(runSeconds);
    double tuned = 0.03 * runSeconds;
    double slow = 1.6 * runSeconds;
    double search = planner.searchSeconds(0.03, true);

    now += search + 2 + runSeconds + tuned + slow;
    planner.noteConfirmingRuns(
        new Confirmation(
            List.of(Outcome.silent(Ending.SUCCESS, slow)), List.of(), Optional.empty()));
    assertThat(planner.rounds(0.03).seconds(slow, tuned) - slow).isLessThan(planner.remaining());
  }

  @Test
  void aSmallEarlyGainDoesNotEndTheSearch() {
    BudgetPlanner planner = afterARunOf(4);
    assertThat(planner.searchSeconds(0.8, true))
        .isGreaterThan(20)
        .isGreaterThan(planner.searchSeconds(0.8, false));
  }

  @Test
  void anOriginalThatIsTooSlowForTheBudgetIsToldWhatItNeeds() {
    BudgetPlanner planner = afterARunOf(25);
    assertThat(planner.noteRun(25)).isFalse();
    assertThat(planner.tooShort()).hasMessageContaining("give a --budget of 187 s");
  }

  @Test
  void theSearchLeavesTimeToHashAndToCompareButNotAllOfIt() {
    BudgetPlanner planner = afterARunOf(1);
    double before = planner.searchSeconds(0.5, false);

    planner.noteHashing(3);
    planner.noteComparing(2);
    assertThat(planner.searchSeconds(0.5, false)).isCloseTo(before - 5, within(1.0));
    planner.noteComparing(1000);
    assertThat(planner.searchSeconds(0.5, false)).isPositive();
  }
}
