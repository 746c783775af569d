package dev.afina.agent.site;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class RespiteTest {
  private static final long MILLISECOND = 1_000_000;

  private final Respite respite = new Respite();
  private long now;

  /** Returns for how many of them the probes rested. */
  private long runOriginal(int milliseconds) {
    long rested = 0;
    for (int tick = 0; tick < milliseconds; tick++) {
      now += MILLISECOND;
      if (respite.isResting()) {
        rested++;
      } else {
        respite.noteOriginal(now);
      }
      respite.attend(now);
    }
    return rested;
  }

  @Test
  void probesThatGainNothingRestEverLonger() {
    assertThat(runOriginal(200)).isZero();
    assertThat(runOriginal(10_000)).isBetween(9_800L, 9_900L);
    assertThat(runOriginal(100_000)).isBetween(99_800L, 99_950L);
  }

  @Test
  void timeInAVersionBuysAsMuchPatience() {
    respite.noteVersion(3_000 * MILLISECOND, now);
    assertThat(runOriginal(3_200)).isZero();
    assertThat(runOriginal(100)).isPositive();
  }

  @Test
  void newsEndsARest() {
    assertThat(runOriginal(300)).isPositive();
    respite.rouse(now);
    assertThat(respite.settled()).isGreaterThan(now);
    assertThat(runOriginal(200)).isZero();
  }
}
