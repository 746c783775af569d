package dev.afina.tuner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.workload.Run;
import dev.afina.tuner.race.RunTimes;
import dev.afina.tuner.race.Speedup;
import dev.afina.tuner.result.RunResult;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Judges the times of a workload that has a long run and a short one. */
final class ConfirmerTest {
  private static RunResult run(String command, double original, double tuned, double noise) {
    List<Double> drift = List.of(1 - noise, 1 + noise, 1 - noise, 1 + noise);
    return RunResult.of(
        Run.of(List.of(command), List.of(), 0),
        new RunTimes(
            drift.stream().map(each -> each * original).toList(),
            drift.stream().map(each -> each * tuned).toList()));
  }

  private static Optional<String> whyNot(double originalSmall, double tunedSmall, double noise) {
    return Confirmer.whyNot(
        new Speedup(5, 4, 6),
        List.of(run("./large", 10, 2, 0.01), run("./small", originalSmall, tunedSmall, noise)));
  }

  @ParameterizedTest
  @CsvSource({"0.11,0.01,1.10", "0.15,0.3,1.50"})
  void aLossInTheShortRunIsNamed(double tuned, double noise, String factor) {
    assertThat(whyNot(0.1, tuned, noise).orElseThrow())
        .contains(factor + " times as long", "run 2 (./small)");
  }

  @ParameterizedTest
  @CsvSource({"0.1,0.1,0.01", "0.1,0.11,0.2", "0.001,0.002,0.01"})
  void aTieOrNoiseIsNoLoss(double original, double tuned, double noise) {
    assertThat(whyNot(original, tuned, noise)).isEmpty();
  }
}
