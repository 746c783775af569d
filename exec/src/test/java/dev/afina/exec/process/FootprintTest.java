package dev.afina.exec.process;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class FootprintTest {
  private static Footprint inTenSeconds(double cpuSeconds, long peakBytes) {
    return Footprint.of(new Completion(Ending.SUCCESS, 10, new Usage(cpuSeconds, peakBytes), ""));
  }

  @Test
  void copiesAreLimitedByCoresAndByMemory() {
    assertThat(inTenSeconds(11, 1).copiesIn(8, 1000)).isEqualTo(8);
    assertThat(inTenSeconds(35, 1).copiesIn(8, 1000)).isEqualTo(2);
    assertThat(inTenSeconds(70, 1).copiesIn(8, 1000)).isEqualTo(1);
    assertThat(inTenSeconds(70, 1).limitedTo(2).copiesIn(8, 1000)).isEqualTo(4);
    assertThat(inTenSeconds(10, 150).copiesIn(8, 1000)).isEqualTo(3);
    assertThat(inTenSeconds(10, 900).copiesIn(8, 1000)).isEqualTo(1);
  }
}
