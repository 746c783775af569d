package dev.afina.exec.trial;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

final class ThreadingTest {
  @Test
  void ranksNeverShareACore() {
    assertThat(Threading.of(OptionalInt.of(8), 2, 4).threads()).isEqualTo(2);
    assertThat(Threading.of(OptionalInt.empty(), 8, 4).threads()).isEqualTo(1);
    assertThat(Threading.of(OptionalInt.empty(), 2, 4).bound())
        .containsEntry("OMP_PROC_BIND", "false");
    assertThat(Threading.of(OptionalInt.empty(), 1, 4).bound())
        .containsEntry("OMP_PROC_BIND", "spread");
  }
}
