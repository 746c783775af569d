package dev.afina.frontend.fortran.write;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpacingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          c(i, j + 1) = c(i, j + 1) + t_1 * a(i, l) @ C(I,J) = C(I,J) + T*A(I,L) @ C(I,J+1) = C(I,J+1) + t_1*A(I,L)
          x(i + 2) = y(i + 2, k)     @ x( i ) = y( i, k )  @ x( i + 2 ) = y( i + 2, k )
          t = x(j - 1) * (j - 1) - s @ t = x(j)*j - s      @ t = x(j - 1)*(j - 1) - s
          (1.5e-3 < y(i + 1, k))     @ (1.5E-3.LT.Y(I,K))  @ (1.5E-3.LT.Y(I+1,K))
          i = 1, n, 4                @ i=1,n               @ i=1,n,4
          """)
  void keepsTheAuthorsBlanksAndSpellings(String printed, String old, String expected) {
    assertThat(new Spacing(Stream.of(old)).of(printed, old)).isEqualTo(expected);
  }
}
