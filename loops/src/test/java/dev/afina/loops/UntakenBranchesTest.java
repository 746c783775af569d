package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.afina.ir.Refusal;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Regions that print under an option. */
class UntakenBranchesTest {
  @TempDir Path folder;

  private Specimen program(String language, String more) {
    return language.equals("c")
        ? new Specimen(
            folder,
            "main.c",
            """
            #include <stdio.h>
            int verbose = 0, marks[9];
            double a[9][9];
            static void row(int j) {
              if (verbose > 1) printf("row %%d\\n", j);
              for (int i = 1; i < 9; i++) a[j][i] = a[j][i - 1] / 3 + i + j;
            }
            void sweep(int *alias) {
              for (int j = 0; j < 9; j++) { // first last
                if (verbose) { puts("next"); } else { marks[j] = 1; }
                row(j);
                %s;
              }
            }
            int main(void) {
              sweep(&verbose);
              for (int j = 0; j < 9; j++) printf("%%a %%d\\n", a[j][8], marks[j]);
            }
            """
                .formatted(more.replace("alias", "*alias")))
        : new Specimen(
            folder,
            "main.f90",
            """
            module grid
              integer, target :: verbose = 0
              integer :: marks(9) = 0
              real(8) :: a(9, 9) = 0
            contains
              subroutine row(j)
                if (verbose > 1) print *, 'row', j
                do i = 2, 9
                  a(i, j) = a(i - 1, j) / 3 + i + j
                end do
              end subroutine
            end module
            program main
              use grid
              integer :: j
              integer, pointer :: alias
              alias => verbose
              do j = 1, 9 ! first last
                if (verbose /= 0) then
                  print *, 'next'
                else
                  marks(j) = 1
                end if
                call row(j)
                %s
              end do
              print *, a, marks
            end program
            """
                .formatted(more));
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "fortran"})
  void aRunWithTheOptionOnGetsTheOriginal(String language) throws Exception {
    Specimen original = program(language, "");
    Specimen tuned = original.inLanes();

    assertThat(tuned.text()).contains("in vector lanes");
    for (String level : new String[] {"verbose = 0", "verbose = 1", "verbose = 2"}) {
      assertThat(tuned.with(tuned.text().replace("verbose = 0", level)).output())
          .isEqualTo(original.with(original.text().replace("verbose = 0", level)).output());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"c", "fortran"})
  void anOptionThatTheRegionMayChangeIsNone(String language) {
    for (String store : new String[] {"verbose = j", "alias = j"}) {
      assertThatThrownBy(() -> program(language, store).inLanes())
          .isInstanceOf(Refusal.class)
          .hasMessageMatching(".*(puts|print).*");
    }
  }
}
