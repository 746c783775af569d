package dev.afina.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class BudgetTest {
  @ParameterizedTest
  @CsvSource({"1,120", "60,1500"})
  void anOpenBudgetFitsItselfToTheFirstRun(double run, double total) {
    Budget budget = new Budget(Optional.empty(), () -> 0);
    assertThat(budget.total()).isEqualTo(3600);
    budget.planFor(1, seconds -> 25 * seconds);
    budget.fitTo(run);
    assertThat(budget.total()).isEqualTo(total);
  }

  @Test
  void aChosenBudgetStaysAndKeepsAMargin() {
    AtomicInteger now = new AtomicInteger(100);
    Budget budget = new Budget(Optional.of(Duration.ofSeconds(60)), now::get);
    budget.planFor(1, seconds -> 25 * seconds);
    budget.fitTo(30);
    now.set(150);
    assertThat(budget.remaining()).isEqualTo(8);
  }
}
