package dev.afina.exec.runner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Build;
import dev.afina.exec.trial.BuildMode;
import dev.afina.exec.trial.Configuration;
import dev.afina.exec.trial.Outcome;
import dev.afina.exec.trial.Trial;
import java.util.List;
import java.util.concurrent.atomic.DoubleAdder;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class ReplayRunnerTest {
  private final DoubleAdder clock = new DoubleAdder();
  private final ReplayRunner runner = new ReplayRunner(_ -> List.of(1.0, 4.0), 10, clock::add);

  @Test
  void dealsOutTheTimesInTurnAndStopsAtALimit() {
    List<Outcome> outcomes =
        Stream.of(9, 9, 9, 2)
            .map(limit -> runner.run(new Trial(Configuration.ORIGINAL, limit, true, false)))
            .toList();
    assertThat(outcomes).extracting(Outcome::seconds).containsExactly(1.0, 4.0, 1.0, 2.0);
    assertThat(outcomes)
        .extracting(Outcome::ranOutOfTime)
        .containsExactly(false, false, false, true);
    assertThat(clock.sum()).isEqualTo(8);
  }

  @Test
  void onlyANewBuildTakesTime() {
    Configuration strict = Configuration.ORIGINAL.withMode(BuildMode.STRICT);
    assertThat(runner.build(List.of(strict), 3))
        .containsExactly(new Build.Failed(Ending.OUT_OF_TIME, ""));
    assertThat(
            runner.build(
                List.of(Configuration.ORIGINAL, strict, strict.withOptions(List.of("-x"))), 60))
        .containsOnly(new Build.Made(10));
    assertThat(clock.sum()).isEqualTo(13);
  }
}
