package dev.afina.agent.probe;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class CallTimesTest {
  @Test
  void samplesAreDrawnFromAllCalls() {
    CallTimes times = new CallTimes(200);
    LongStream.range(0, 100_000).forEach(times::add);

    assertThat(times.calls()).isEqualTo(100_000);
    assertThat(times.totalNanos()).isEqualTo(LongStream.range(0, 100_000).sum());
    assertThat(times.samples()).hasSize(200).doesNotHaveDuplicates();
    assertThat(LongStream.of(times.samples()).average().orElseThrow())
        .isBetween(42_000.0, 58_000.0);
  }

  @Test
  void drainingStartsAfresh() {
    CallTimes times = new CallTimes(5);
    times.add(7);
    times.add(8);

    assertThat(times.drain()).containsExactly(7, 8);
    times.add(9);
    assertThat(times.samples()).containsExactly(9);
  }
}
