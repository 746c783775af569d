package dev.afina.exec.cluster;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class SlurmTest {
  @ParameterizedTest
  @CsvSource({
    "STOPPED, false",
    "SIGNALING, false",
    "RESIZING, false",
    "RESV_DEL_HOLD, false",
    "STATE_OF_A_LATER_SLURM, false",
    "NODE_FAIL, true",
    "TIMEOUT, true"
  })
  void aJobIsOverOnlyIfItCannotRunAgain(String state, boolean isOver) {
    assertThat(new Slurm.Status(state, "None").isOver()).isEqualTo(isOver);
  }
}
