package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

final class TunerTest {
  @Test
  void halfOfTheGainIsItsSquareRoot() throws IOException {
    Tuner.Summary search =
        Tuner.Summary.parse(
            """
            {"verdict": "faster", "speedup": {"estimate": 16}, "progress": [
              {"seconds": 3, "speedup": 3.9}, {"seconds": 7.5, "speedup": 4.1},
              {"seconds": 20, "speedup": 17}]}
            """);

    assertThat(search.halfGainSeconds()).hasValue(7.5);
  }

  @Test
  void noGainHasNoHalf() throws IOException {
    Tuner.Summary search = Tuner.Summary.parse("{\"verdict\": \"no-gain\", \"speedup\": null}");

    assertThat(search.faster()).isFalse();
    assertThat(search.halfGainSeconds()).isEmpty();
  }
}
