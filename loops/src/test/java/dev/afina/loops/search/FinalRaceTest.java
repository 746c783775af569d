package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.Budget;
import dev.afina.exec.process.Ending;
import dev.afina.exec.process.Usage;
import dev.afina.exec.sandbox.Snapshot;
import dev.afina.exec.trial.Executor;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import dev.afina.exec.workload.Run;
import dev.afina.tuner.race.Confirmation;
import dev.afina.tuner.race.Rounds;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Confirms against a fake executor, for a workload of a long run and a short one. */
final class FinalRaceTest {
  private static final List<Run> WORKLOAD = List.of(Run.of("./large"), Run.of("./small"));

  private int trials;

  private static Trial trial(String name) {
    return new Trial(Snapshot.EMPTY, name, WORKLOAD, Map.of(), 0, false);
  }

  private Optional<String> whyNot(double originalSmall, double tunedSmall, double noise)
      throws IOException {
    Executor executor =
        trial -> {
          boolean original = trial.root().equals("original");
          double drift = 1 + noise * (trials++ / 2 % 2 * 2 - 1);
          return new Outcome(
              List.of(Ending.SUCCESS, Ending.SUCCESS),
              List.of(original ? 10.0 : 2.0, drift * (original ? originalSmall : tunedSmall)),
              Usage.NONE,
              "",
              List.of(),
              List.of());
        };
    Budget budget = new Budget(Optional.empty(), () -> 0);
    Confirmation runs =
        Confirmation.run(executor, budget, trial("original"), trial("tuned"), new Rounds(4, 1));
    assertThat(runs.speedup().orElseThrow().showsGain()).isTrue();
    return FinalRace.whyNot(runs.speedup().orElseThrow(), FinalRace.runResults(WORKLOAD, runs));
  }

  @ParameterizedTest
  @CsvSource({"0.11,0.01,1.10", "0.15,0.3,1.50"})
  void aLossInTheShortRunIsNamed(double tuned, double noise, String factor) throws IOException {
    assertThat(whyNot(0.1, tuned, noise).orElseThrow())
        .contains(factor + " times as long", "run 2 (./small)");
  }

  @ParameterizedTest
  @CsvSource({"0.1,0.1,0.01", "0.1,0.11,0.2", "0.001,0.002,0.01"})
  void aTieOrNoiseIsNoLoss(double original, double tuned, double noise) throws IOException {
    assertThat(whyNot(original, tuned, noise)).isEmpty();
  }
}
