package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  private static final Output EXPECTED =
      new Output("pairs 10000000000\ntrace 4.804280792079e+05\nproduct seconds 4.5\n");

  @Test
  void lastDigitsSpacingAndTimingsMayDiffer() {
    Output output =
        new Output("pairs 10000000000\ntrace  4.804280792081E+05\nproduct seconds .1\n");
    assertThat(output.agreesWith(EXPECTED)).isTrue();
    assertThat(output.productSeconds()).hasValue(0.1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pairs 10000000001\ntrace 4.804280792079e+05\n",
        "pairs 10000000000\ntrace 4.804280892079e+05\n",
        "pairs 10000000000\ntrace NaN\n",
        "pairs 10000000000\n",
        ""
      })
  void anythingElseDisagrees(String text) {
    assertThat(new Output(text).agreesWith(EXPECTED)).isFalse();
  }
}
