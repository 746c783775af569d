package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.refactor.Parallelize;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Threads compute as their caller would, whichever file set its modes. */
final class FloatingPointEnvironmentTest {
  private static final String C_DIVISION =
      """
      void divide(int n, double a[restrict n][n], long double b[restrict n][n], double s) {
        for (int j = 0; j < n; j++)
          for (int i = 0; i < n; i++) {
            a[i][j] /= s;
            b[i][j] /= s;
          }
      }
      """;

  private static final String FORTRAN_DIVISION =
      """
      subroutine divide(n, a, b, s) bind(c)
        integer, value :: n
        real(8), value :: s
        real(8) :: a(n, n)
        real(selected_real_kind(18)) :: b(n, n)
        do i = 1, n
          do j = 1, n
            a(i, j) = a(i, j) / s
            b(i, j) = b(i, j) / s
          end do
        end do
      end
      """;

  private static final String CALLER =
      """
      #include <fenv.h>
      #include <float.h>
      #include <stdio.h>
      enum { N = 64 };
      void divide(int n, double a[n][n], long double b[n][n], double s);
      static double a[N][N];
      static long double b[N][N];

      static void show(int mode, double s, int large) {
        unsigned long long hash = 0;
        for (int k = 0; k < N * N; k++) b[k / N][k % N] = a[k / N][k % N] = k + 1;
        if (large == 1) a[N - 1][N - 1] = DBL_MAX;
        if (large == 2) b[N - 1][N - 1] = LDBL_MAX;
        fesetround(mode);
        feclearexcept(FE_ALL_EXCEPT);
        feraiseexcept(FE_DIVBYZERO);
        divide(N, a, b, s);
        printf("flags %x, mode %x", fetestexcept(FE_ALL_EXCEPT), fegetround());
        for (int k = 0; k < N * N * 8; k++)
          hash = 31 * hash + ((unsigned char *)a)[k] + 7 * ((unsigned char *)&b[0][0])[k / 8 * sizeof **b + k % 8];
        printf(", hash %llx\\n", hash);
      }

      int main(void) {
        int strays = 0;
      #pragma omp parallel num_threads(4)
        fesetround(FE_TOWARDZERO);
        show(FE_UPWARD, 3.3, 0);
        show(FE_TONEAREST, 3.3, 0);
        show(FE_TONEAREST, 0.5, 1);
        show(FE_TONEAREST, 0.5, 2);
        show(FE_TOWARDZERO, 0.5, 0);
      #pragma omp parallel reduction(+:strays)
        strays += fegetround() != FE_TOWARDZERO;
        printf("%d threads lost their own mode\\n", strays);
      }
      """;

  @TempDir Path folder;

  private Specimen division(String name) {
    return new Specimen(folder, name, name.endsWith(".c") ? C_DIVISION : FORTRAN_DIVISION);
  }

  @ParameterizedTest
  @ValueSource(strings = {"divide.c", "divide.f90"})
  void tunedThreadsTakeTheModeAndGiveBackTheFlags(String name) throws Exception {
    Files.writeString(folder.resolve("caller.c"), CALLER);
    Specimen tuned = division(name).tiledBy(4);

    assertThat(tuned.text()).contains("omp parallel");
    assertThat(tuned.output("caller.c", "-frounding-math"))
        .isEqualTo(division(name).output("caller.c", "-frounding-math"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"divide.c", "divide.f90"})
  void aPlainDirectiveIsRefusedOnceAFileOfTheProjectSetsAMode(String name) throws Exception {
    assertThat(division(name).refactored(new Parallelize()).text()).contains("omp parallel");

    Files.writeString(Files.createDirectory(folder.resolve("app")).resolve("caller.c"), CALLER);

    assertThatThrownBy(() -> division(name).refactored(new Parallelize()))
        .hasMessageContaining("caller.c calls fesetround");
  }
}
