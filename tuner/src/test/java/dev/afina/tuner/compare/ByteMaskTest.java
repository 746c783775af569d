package dev.afina.tuner.compare;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

final class ByteMaskTest {
  @Test
  void aBlockFarIntoAFileHidesNoOther() {
    ByteMask mask = new ByteMask();
    long far = (1L << 32) + 5;
    mask.setVarying(far);
    assertThat(
            LongStream.of(5, Integer.MAX_VALUE - 1, far - 1, far, far + 1, 2 * far - 5)
                .filter(mask::varies))
        .containsExactly(far);
  }
}
