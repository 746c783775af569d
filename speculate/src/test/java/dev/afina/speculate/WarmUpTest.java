package dev.afina.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class WarmUpTest {
  @Test
  void itGetsSeveralVersions() throws Exception {
    assertThat(WarmUp.schedule()).isGreaterThan(2);
  }
}
