package dev.afina.tuner.race;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Outcome;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Confirms candidates against made-up runs, whose clock is the sum of the times it made up. */
final class ConfirmationTest {

  private static final int RACES = 1000;

  private static final class FakeSides implements Confirmation.Sides {
    private final Random random;
    private final double candidateSeconds;
    private final List<String> order = new ArrayList<>();
    private Ending candidateEnding = Ending.SUCCESS;
    private int runsUntilMove = Integer.MAX_VALUE;
    private double now;

    FakeSides(int seed, double candidateSeconds) {
      random = new Random(seed);
      this.candidateSeconds = candidateSeconds;
    }

    @Override
    public Outcome runOriginal(double limitSeconds) {
      return run("original", 1, Ending.SUCCESS, limitSeconds);
    }

    @Override
    public Outcome runCandidate(double limitSeconds) {
      return run("candidate", candidateSeconds, candidateEnding, limitSeconds);
    }

    private Outcome run(String name, double usual, Ending ending, double limitSeconds) {
      double seconds = usual * (1 + 0.15 * random.nextGaussian());
      order.add(name);
      now += Math.min(seconds, limitSeconds);
      return Outcome.silent(seconds > limitSeconds ? Ending.OUT_OF_TIME : ending, seconds);
    }

    @Override
    public Optional<String> fault(Outcome candidate) {
      return Optional.of(candidate.ending())
          .filter(ending -> !ending.succeeded())
          .map(Ending::phrase);
    }

    @Override
    public int moves() {
      return order.size() > runsUntilMove ? 1 : 0;
    }

    Confirmation confirm(Rounds rounds, int budgetSeconds) throws IOException {
      Budget budget = new Budget(Optional.of(Duration.ofSeconds(budgetSeconds)), () -> now);
      return Confirmation.run(this, budget, rounds, Confirmation.NONE);
    }
  }

  private static int calledFaster(double candidateSeconds, Rounds rounds) throws IOException {
    Random seeds = new Random(1);
    int count = 0;
    for (int race = 0; race < RACES; race++) {
      Confirmation runs = new FakeSides(seeds.nextInt(), candidateSeconds).confirm(rounds, 1000);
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
    assertThat(calledFaster(seconds, Rounds.fitting(1, seconds, Rounds.USUAL_NOISE, 60)))
        .isGreaterThanOrEqualTo(RACES * percent / 100);
  }

  @Test
  void runsAreInterleavedAndTakeTurnsToGoFirst() throws IOException {
    FakeSides sides = new FakeSides(1, 1);
    sides.confirm(new Rounds(2, 1), 1000);
    assertThat(sides.order).containsExactly("candidate", "original", "original", "candidate");
  }

  @Test
  void aRunThatWasJustMadeIsNotMadeAgain() throws IOException {
    FakeSides sides = new FakeSides(1, 1);
    Outcome first = sides.runOriginal(10);
    Budget budget = new Budget(Optional.empty(), () -> 0);
    Confirmation runs =
        Confirmation.run(
            sides,
            budget,
            new Rounds(2, 1),
            new Confirmation(List.of(first), List.of(), Optional.empty()));
    assertThat(sides.order).containsExactly("original", "candidate", "original", "candidate");
    assertThat(runs.original()).hasSize(2).startsWith(first);
  }

  @Test
  void runsOnALostMachineDoNotCount() throws IOException {
    FakeSides sides = new FakeSides(1, 1);
    sides.runsUntilMove = 2;
    Confirmation runs = sides.confirm(new Rounds(2, 1), 1000);
    assertThat(sides.order).hasSize(3 + 4);
    assertThat(runs.original()).hasSize(2);
    assertThat(runs.candidate()).hasSize(2);
  }

  @Test
  void theBudgetHolds() throws IOException {
    FakeSides sides = new FakeSides(1, 0.5);
    Confirmation runs = sides.confirm(new Rounds(30, 1), 10);
    assertThat(sides.now).isLessThanOrEqualTo(10);
    assertThat(runs.original().size()).isBetween(4, 8);
  }

  @Test
  void anOriginalThatNoLongerFitsLeavesItsTimeToTheCandidate() throws IOException {
    FakeSides sides = new FakeSides(1, 0.05);
    Confirmation runs = sides.confirm(new Rounds(2, 1), 2);
    assertThat(sides.order).containsExactly("candidate", "original", "candidate");
    assertThat(runs.speedup()).isPresent();
  }

  @Test
  void aCandidateThatCrashesHasNoSpeedup() throws IOException {
    FakeSides sides = new FakeSides(1, 0.01);
    sides.candidateEnding = Ending.of(139);
    Confirmation runs = sides.confirm(new Rounds(3, 1), 100);
    assertThat(runs.speedup()).isEmpty();
    assertThat(runs.fault()).contains("died of SIGSEGV");
  }

  @Test
  void aSlowOriginalRunsLeast() {
    assertThat(Rounds.fitting(10, 1, 0, 25)).isEqualTo(new Rounds(2, 2));
    assertThat(Rounds.fitting(10, 1, 0, 15)).isEqualTo(Rounds.FEWEST);
    assertThat(Rounds.fitting(0.01, 0.009, 0, 15).count()).isEqualTo(30);
  }

  @Test
  void aSmallGainOrMuchNoiseTakesMoreRounds() {
    assertThat(Rounds.fitting(1, 0.95, 0.03, 1000).count()).isGreaterThan(40);
    assertThat(Rounds.fitting(1, 0.7, 0.1, 1000).count())
        .isGreaterThan(Rounds.fitting(1, 0.7, 0.03, 1000).count());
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
