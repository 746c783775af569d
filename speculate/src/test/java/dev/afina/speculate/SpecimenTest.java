package dev.afina.speculate;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

final class SpecimenTest {
  @Test
  void itGetsSeveralVersions() throws Exception {
    assertThat(Specimen.schedule()).isGreaterThan(2);
  }
}
