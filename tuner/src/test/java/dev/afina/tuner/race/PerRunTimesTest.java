package dev.afina.tuner.race;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

final class PerRunTimesTest {
  private final PerRunTimes<String> splits =
      new PerRunTimes<>("original", List.of(10.0, 0.1, 0.0001));

  @Test
  void aLargeGainDoesNotHideASmallLoss() {
    splits.record("rival", List.of(1.0, 0.15, 0.0001));
    assertThat(splits.loss("rival")).contains(new PerRunTimes.Loss(1, 0.15, 0.1, false));
    splits.record("rival", List.of(1.0, 0.2, 0.0001));
    assertThat(splits.loss("rival")).contains(new PerRunTimes.Loss(1, 0.15, 0.1, true));
  }

  @Test
  void oneSlowTimingIsForgiven() {
    splits.record("rival", List.of(1.0, 0.3, 0.0001));
    splits.record("rival", List.of(1.0, 0.1, 0.0001));
    assertThat(splits.loss("rival")).isEmpty();
  }

  @Test
  void noiseIsNoLoss() {
    splits.record("rival", List.of(1.0, 0.108, 0.0005));
    assertThat(splits.loss("rival")).isEmpty();
  }
}
