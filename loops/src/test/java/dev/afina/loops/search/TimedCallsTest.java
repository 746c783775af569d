package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;

import dev.afina.exec.process.Ending;
import dev.afina.exec.trial.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

final class TimedCallsTest {
  /** The watch of a nest whose calls took these times, in a run that did nothing else. */
  private static TimedCalls watchOf(double... callSeconds) {
    List<ProbeReading.Checkpoint> checkpoints = new ArrayList<>();
    double total = 0;
    for (double seconds : callSeconds) {
      total += seconds;
      checkpoints.add(new ProbeReading.Checkpoint(checkpoints.size() + 1, total));
    }
    ProbeReading reading =
        new ProbeReading(callSeconds.length, total, 1, 0, false, 0, BucketSums.NONE, checkpoints);
    Outcome outcome = Outcome.silent(Ending.SUCCESS, total);
    ProbedRun run =
        new ProbedRun(outcome, List.of(new ProbeRecord(0, 0, 1, false, Map.of(0, reading))));
    return TimedCalls.of(new ProbedNest(0, null, null), new Profile(List.of(), run));
  }

  @Test
  void equalCallsAreSampledFromTheStart() {
    assertThat(watchOf(0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5, 0.5).checkpoint()).hasValue(1);
  }

  @Test
  void aSmallWarmUpDoesNotStandForTheRealCall() {
    assertThat(watchOf(0.01, 0.01, 4).checkpoint()).hasValue(2);
  }

  @Test
  void oneLargeCallDoesNotStandForManySmallOnes() {
    double[] calls =
        DoubleStream.concat(DoubleStream.of(2), DoubleStream.generate(() -> 0.02).limit(100))
            .toArray();
    assertThat(watchOf(calls).checkpoint().orElseThrow()).isGreaterThan(3);
  }
}
