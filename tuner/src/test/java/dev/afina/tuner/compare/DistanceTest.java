package dev.afina.tuner.compare;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

final class DistanceTest {
  private static final String FIELDS =
      """
      0 7 -7 +8 12. 13. .5 -.6 0.0 -0.0 1.25 1.26 125e-2 1.25D+00 1.5E-300 1.6E-300 1e308 9e308 3e4
      1.2.3 12:30 12: 0x1F NaN -inf *** 1e99999999999 9223372036854775807 -9223372036854775807
      18446744073709551615 18446744073709551617 9.999999999999999998e+01 9.999999999999999999e+01
      -9.999999999999999999e+01 1.00000000000000000000000000001 1.00000000000000000000000000002
      1.0000000000000000000000000000000000001 1.0000000000000000000000000000000000002
      """;

  @Test
  void theQuickWayAgreesWithExactArithmetic() {
    List<String> fields = List.of(FIELDS.strip().split("\\s", -1));
    for (String one : fields) {
      for (String other : fields) {
        Optional<Distance> exact = Distance.betweenAny(one, other);
        Optional<Distance> quick = Distance.between(one, other);
        assertThat(quick.isPresent()).as("%s %s", one, other).isEqualTo(exact.isPresent());
        exact.ifPresent(wanted -> {
          Distance found = quick.orElseThrow();
          assertThat(found.absolute()).isCloseTo(wanted.absolute(), withinPercentage(1e-12));
          assertThat(found.size()).isCloseTo(wanted.size(), withinPercentage(1e-12));
          assertThat(found.lastDigit()).isCloseTo(wanted.lastDigit(), withinPercentage(1e-12));
          assertThat(found.isWithin(0)).isEqualTo(wanted.isWithin(0));
        });
      }
    }
  }
}
