package dev.afina.ir;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class AdviceTest {
  private static Reason reason(String id) {
    return new Reason(Origin.GENERATED, id, "");
  }

  @Test
  void isFoundByTheIdOfAReason() {
    assertThat(reason("loose-macro").advice())
        .hasValue("Put the macro's definition in parentheses.");
    assertThat(reason("cold").advice()).isEmpty();
    assertThat(reason("of-another-version").advice()).isEmpty();
  }

  @Test
  void isTheSameForEveryWordingOfAReason() {
    assertThat(MissedReason.EARLY_EXIT_IN_FORTRAN.advice())
        .isPresent()
        .isEqualTo(MissedReason.EARLY_EXIT.advice());
  }
}
