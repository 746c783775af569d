package dev.afina.loops.search;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class RaceTimesTest {
  private static final List<String> ORIGINAL = List.of("original");

  /**
   * Calls that have taken so many {@code seconds}, with pairs of the original's and a rival's time.
   */
  private static SizeClass<String> calls(int run, double seconds, double... pairs) {
    List<Map<String, Double>> blocks = new ArrayList<>();
    for (int index = 0; index < pairs.length; index += 2) {
      blocks.add(Map.of("original", pairs[index], "rival", pairs[index + 1]));
    }
    return new SizeClass<>(run, 0, 100, seconds, seconds, true, blocks);
  }

  private static Estimate rival(List<SizeClass<String>> classes) {
    return new RaceTimes<>(classes).relative(ORIGINAL).get("rival");
  }

  @Test
  void driftAndAnInterruptedCallDoNotMoveTheRatio() {
    assertThat(rival(List.of(calls(0, 1, 1, 0.9, 2, 1.8, 3, 2.7, 1, 40, 1.5, 1.35))).ratio())
        .isCloseTo(0.9, within(1e-9));
  }

  @Test
  void sizesCountByTheirTime() {
    assertThat(rival(List.of(calls(0, 9, 1, 1.1), calls(0, 1, 1, 0.1))).ratio())
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void smallCallsDoNotStandForLargeOnesThatWereNotRaced() {
    assertThat(new RaceTimes<>(List.of(calls(0, 9), calls(0, 1, 1, 0.1))).relative(ORIGINAL))
        .isEmpty();
  }

  @Test
  void agreeingBlocksNarrowTheErrorAndScatteredOnesWidenIt() {
    double one = rival(List.of(calls(0, 1, 1, 0.9))).error();

    assertThat(rival(List.of(calls(0, 1, 1, 0.9, 1, 0.9, 1, 0.9, 1, 0.9))).error())
        .isLessThan(one / 2);
    assertThat(rival(List.of(calls(0, 1, 1, 0.5, 1, 0.8, 1, 1, 1, 1.6))).error())
        .isGreaterThan(one);
  }

  @Test
  void aVersionThatWasStoppedHasNoTime() {
    RaceTimes<String> times = new RaceTimes<>(List.of(calls(0, 1, 1, -1.25)));

    assertThat(times.wasStopped("rival")).isTrue();
    assertThat(times.relative(ORIGINAL)).containsOnlyKeys("original");
  }

  @Test
  void aLossInAShortRunCanBeToldFromTheGainInAll() {
    RaceTimes<String> times = new RaceTimes<>(List.of(calls(0, 100, 1, 0.5), calls(1, 1, 1, -3)));

    assertThat(times.relative(ORIGINAL).get("rival").ratio()).isLessThan(0.6);
    assertThat(times.inRun(1).ratio("rival", "original").orElseThrow().ratio())
        .isCloseTo(3, within(1e-9));
  }
}
