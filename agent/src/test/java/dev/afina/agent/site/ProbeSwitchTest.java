package dev.afina.agent.site;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class ProbeSwitchTest {
  private static final long MILLISECOND = 1_000_000;

  private final ProbeSwitch probeSwitch = new ProbeSwitch();
  private long now;

  /** Returns for how many of them the probes rested. */
  private long runOriginal(int milliseconds) {
    long disabled = 0;
    for (int tick = 0; tick < milliseconds; tick++) {
      now += MILLISECOND;
      if (probeSwitch.isDisabled()) {
        disabled++;
      } else {
        probeSwitch.recordOriginalTime(now);
      }
      probeSwitch.update(now, true);
    }
    return disabled;
  }

  @Test
  void probesThatGainNothingStayOffEverLonger() {
    assertThat(runOriginal(200)).isZero();
    assertThat(runOriginal(10_000)).isBetween(9_800L, 9_900L);
    assertThat(runOriginal(100_000)).isBetween(99_800L, 99_950L);
  }

  @Test
  void timeInAVersionExtendsTheGracePeriod() {
    probeSwitch.recordVersionTime(3_000 * MILLISECOND, now);
    assertThat(runOriginal(3_200)).isZero();
    assertThat(runOriginal(100)).isPositive();
  }

  @Test
  void enablingEndsTheOffTime() {
    assertThat(runOriginal(300)).isPositive();
    probeSwitch.enable(now);
    assertThat(probeSwitch.stableSince()).isGreaterThan(now);
    assertThat(runOriginal(200)).isZero();
  }
}
