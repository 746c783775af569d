package dev.afina.tuner.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Confirms candidates against a fake executor, whose clock is the sum of the times it made up. */
final class ConfirmationTest {
  private static final Trial ORIGINAL = trial("original");
  private static final Trial CANDIDATE = trial("candidate");
  private static final int RACES = 1000;

  private static final class FakeExecutor implements Executor {
    private final Random random;
    private final double candidateSeconds;
    private final List<String> order = new ArrayList<>();
    private Ending candidateEnding = Ending.SUCCESS;
    private int runsUntilMove = Integer.MAX_VALUE;
    private double now;

    FakeExecutor(int seed, double candidateSeconds) {
      random = new Random(seed);
      this.candidateSeconds = candidateSeconds;
    }

    @Override
    public Outcome run(Trial trial) {
      boolean original = trial.root().equals("original");
      double seconds = (original ? 1 : candidateSeconds) * (1 + 0.15 * random.nextGaussian());
      Ending ending = original ? Ending.SUCCESS : candidateEnding;
      order.add(trial.root());
      now += Math.min(seconds, trial.limitSeconds());
      return new Outcome(
          List.of(seconds > trial.limitSeconds() ? Ending.OUT_OF_TIME : ending),
          List.of(seconds),
          Usage.NONE,
          "",
          List.of(),
          List.of());
    }

    @Override
    public int moves() {
      return order.size() > runsUntilMove ? 1 : 0;
    }

    Confirmation confirm(Rounds rounds, int budgetSeconds) throws IOException {
      Budget budget = new Budget(Optional.of(Duration.ofSeconds(budgetSeconds)), () -> now);
      return Confirmation.run(this, budget, ORIGINAL, CANDIDATE, rounds);
    }
  }

  private static Trial trial(String name) {
    return new Trial(Snapshot.EMPTY, name, List.of(), Map.of(), 0, false);
  }

  private static int calledFaster(double candidateSeconds, Rounds rounds) throws IOException {
    Random seeds = new Random(1);
    int count = 0;
    for (int race = 0; race < RACES; race++) {
      Confirmation runs = new FakeExecutor(seeds.nextInt(), candidateSeconds).confirm(rounds, 1000);
      count += runs.speedup().orElseThrow().showsGain() ? 1 : 0;
    }
    return count;
  }

  @ParameterizedTest
  @CsvSource({"1,3", "2,1", "2,2", "4,1", "10,1", "30,1"})
  void anEqualCandidateIsRarelyCalledFaster(int count, int repeats) throws IOException {
    assertThat(calledFaster(1, new Rounds(count, repeats))).isLessThanOrEqualTo(RACES / 20);
  }

  @ParameterizedTest
  @CsvSource({"0.1,99", "0.33,97", "0.5,97", "0.7,70"})
  void aRealGainIsFound(double seconds, int percent) throws IOException {
    assertThat(calledFaster(seconds, Rounds.fitting(1, seconds, 60)))
        .isGreaterThanOrEqualTo(RACES * percent / 100);
  }

  @Test
  void runsAreInterleavedAndTakeTurnsToGoFirst() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 1);
    executor.confirm(new Rounds(2, 1), 1000);
    assertThat(executor.order).containsExactly("candidate", "original", "original", "candidate");
  }

  @Test
  void aRunThatWasJustMadeIsNotMadeAgain() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 1);
    Outcome first = executor.run(ORIGINAL.within(10));
    Budget budget = new Budget(Optional.empty(), () -> 0);
    Confirmation runs =
        Confirmation.run(
            executor, budget, ORIGINAL, CANDIDATE, new Rounds(2, 1), Optional.of(first));
    assertThat(executor.order).containsExactly("original", "candidate", "original", "candidate");
    assertThat(runs.original()).hasSize(2).startsWith(first);
  }

  @Test
  void runsOnALostMachineDoNotCount() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 1);
    executor.runsUntilMove = 2;
    Confirmation runs = executor.confirm(new Rounds(2, 1), 1000);
    assertThat(executor.order).hasSize(3 + 4);
    assertThat(runs.original()).hasSize(2);
    assertThat(runs.candidate()).hasSize(2);
  }

  @Test
  void theBudgetHolds() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 0.5);
    Confirmation runs = executor.confirm(new Rounds(30, 1), 10);
    assertThat(executor.now).isLessThanOrEqualTo(10);
    assertThat(runs.original().size()).isBetween(4, 8);
  }

  @Test
  void anOriginalThatNoLongerFitsLeavesItsTimeToTheCandidate() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 0.05);
    Confirmation runs = executor.confirm(new Rounds(2, 1), 2);
    assertThat(executor.order).containsExactly("candidate", "original", "candidate");
    assertThat(runs.speedup()).isPresent();
  }

  @Test
  void aCandidateThatCrashesHasNoSpeedup() throws IOException {
    FakeExecutor executor = new FakeExecutor(1, 0.01);
    executor.candidateEnding = Ending.of(139);
    Confirmation runs = executor.confirm(new Rounds(3, 1), 100);
    assertThat(runs.speedup()).isEmpty();
    assertThat(runs.fault().orElseThrow().ending().phrase()).isEqualTo("died of SIGSEGV");
  }

  @Test
  void aSlowOriginalRunsLeast() {
    assertThat(Rounds.fitting(10, 1, 25)).isEqualTo(new Rounds(2, 2));
    assertThat(Rounds.fitting(10, 1, 15)).isEqualTo(Rounds.FEWEST);
    assertThat(Rounds.fitting(0.01, 0.009, 15).count()).isEqualTo(30);
  }

  @Test
  void theIntervalIsStudents() {
    Speedup speedup =
        Speedup.of(List.of(Math.exp(1.1), Math.exp(0.9)), List.of(Math.exp(0.1), Math.exp(-0.1)))
            .orElseThrow();
    assertThat(Math.log(speedup.estimate())).isBetween(0.9999, 1.0001);
    // t(0.975, 2) is 4.3027, and the standard error is the square root of 0.02.
    assertThat(Math.log(speedup.high())).isBetween(1.6084, 1.6086);
    assertThat(Speedup.of(List.of(2.0), List.of(1.0))).isEmpty();
  }
}
