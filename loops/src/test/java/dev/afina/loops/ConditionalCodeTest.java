package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nests and callees with an {@code #if} in them, whose counters are read afterwards. */
class ConditionalCodeTest {
  private static final List<String> BUILDS =
      List.of("-DPLAIN", "-DDAMPED", "-DORDER=4", "-DSHIFTED");

  @TempDir Path folder;

  private static void assertRightInAllBuilds(Specimen original) throws Exception {
    for (String flag : BUILDS) {
      Specimen tuned = original.inLanes(flag);

      assertThat(tuned.text()).contains("in vector lanes");
      assertThat(tuned.read().file().text()).isEqualTo(original.text());
      for (String other : BUILDS) {
        assertThat(tuned.output(other))
            .as("%s as %s", flag, other)
            .isEqualTo(original.output(other));
      }
    }
  }

  @Test
  void inC() throws Exception {
    assertRightInAllBuilds(
        new Specimen(
            folder,
            "main.c",
            """
            #include <stdio.h>
            double a[9][9];
            static void shift(double *x) {
            #ifdef SHIFTED
              *x += 1;
            #endif
              *x *= 3;
            }
            int main(void) {
              int i, j;
              for (j = 0; j < 9; j++) { // first last
            #ifdef __INTEL_COMPILER
            #pragma simd
            #endif
                for (i = 2; i < 9; i++) {
            #if defined(DAMPED)
                  a[j][i] = a[j][i - 1] / 7 + j;
            #elif ORDER == 4
                  a[j][i] = a[j][i - 2] + i
            #  ifndef PLAIN
                    + 2
            #  endif
                    ;
            #else
                  a[j][i] = a[j][i - 1] / 3 + 1;
            #endif
                }
                shift(&a[j][8]);
              }
              printf("%a %a %d %d\\n", a[3][8], a[8][7], i, j);
            }
            """));
  }

  @Test
  void inFortran() throws Exception {
    assertRightInAllBuilds(
        new Specimen(
            folder,
            "main.F90",
            """
            module grid
              real(8) :: a(9, 9) = 0
            contains
              subroutine shift(x)
                real(8) :: x
            #ifdef SHIFTED
                x = x + 1
            #endif
                x = x * 3
              end subroutine
            end module
            program main
              use grid
              integer :: i, j
              do j = 1, 9 ! first last
                do i = 3, 9
            #if defined(DAMPED)
                  a(i, j) = a(i - 1, j) / 7 + j
            #elif ORDER == 4
                  a(i, j) = a(i - 2, j) + i
            #else
                  a(i, j) = a(i - 1, j) / 3 &
            #  ifdef PLAIN
                    + 2 &
            #  endif
                    + 1
            #endif
                end do
                call shift(a(9, j))
              end do
              print *, a, i, j
            end program
            """));
  }
}
