package dev.afina.source.text;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RespacingTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '@',
      textBlock =
          """
          c(i, j + 1) = c(i, j + 1) + t_1 * a(i, l) @ C(I,J) = C(I,J) + T*A(I,L) @ C(I,J+1) = C(I,J+1) + t_1*A(I,L)
          x(i + 2) = y(i + 2, k)   @ x( i ) = y( i, k )  @ x( i + 2 ) = y( i + 2, k )
          a[i] = b - -c;           @ a[i]=b-c;           @ a[i]=b- -c;
          x = 1.5e-3 * y(i + 1)    @ x = 1.5e-3*y(i)     @ x = 1.5e-3*y(i+1)
          do i = 1, n, 4           @ do i=1,n            @ do i=1,n, 4
          """)
  void keepsTheAuthorsBlanksAndCase(String printed, String author, String expected) {
    assertThat(Respacing.of(printed, author, false)).isEqualTo(expected);
  }
}
