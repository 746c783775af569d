package dev.afina.bench;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutputTest {
  private static final Output EXPECTED =
      new Output("pairs 10000000000\ntrace 4.804280792079e+05\nNN seconds 4.5\n");

  @Test
  void lastDigitsSpacingAndTimingsMayDiffer() {
    Output output = new Output("pairs 10000000000\ntrace  4.804280792081E+05\nNN seconds .1\n");
    assertThat(output.agreesWith(EXPECTED)).isTrue();
    assertThat(output.timedRoutines()).containsExactly("NN");
    assertThat(output.seconds("NN")).isEqualTo(0.1);
  }

  @Test
  void singlePrecisionMayDifferSooner() {
    Output expected = new Output("single precision\npower 1.0000000\n");
    assertThat(new Output("single precision\npower 1.0000002\n").agreesWith(expected)).isTrue();
    assertThat(new Output("single precision\npower 1.0002000\n").agreesWith(expected)).isFalse();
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
