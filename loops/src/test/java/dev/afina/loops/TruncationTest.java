package dev.afina.loops;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The values run through both zeros, negative numbers, and ones near the largest integer. */
class TruncationTest {
  @TempDir Path folder;

  @Test
  void inCItKeepsTheBitsAndNeedsNoLibm() throws Exception {
    Specimen original =
        new Specimen(
            folder,
            "cut.c",
            """
            #include <stdio.h>
            double in[] = {0.0, -0.0, 0.75, -0.75, 7.5, -7.5, 1.5e9, 2147483647.5, 3.0}, out[9];
            int main(void) {
              double whole, sum = 0;
              for (int i = 0; i < 9; i++) { // first last
                whole = (int)(in[i] - 0 * sum);
                sum += whole;
                out[i] = whole;
              }
              for (int i = 0; i < 9; i++) printf("%a\\n", out[i]);
              return 0;
            }
            """);
    Specimen tuned = original.inSerialLanes();

    assertThat(tuned.text()).contains("__builtin_trunc");
    assertThat(tuned.outputOf("gcc", "-O2", "-march=native")).isEqualTo(original.output());
    assertThat(tuned.outputOf("gcc", "-O0")).isEqualTo(original.output());
  }

  @Test
  void inFortranItKeepsTheBits() throws Exception {
    Specimen original =
        new Specimen(
            folder,
            "cut.f90",
            """
            program cut
              real(8) :: x(9) = [0d0, -0d0, .75d0, -.75d0, 7.5d0, -7.5d0, 1.5d9, 2147483647.5d0, 3d0]
              real(8) :: whole, total
              total = 0
              do i = 1, 9 ! first last
                whole = int(x(i) - 0 * total)
                total = total + whole
                x(i) = whole
              end do
              print '(z17)', x
            end program
            """);
    Specimen tuned = original.inSerialLanes();

    assertThat(tuned.text()).contains("aint(");
    assertThat(tuned.output()).isEqualTo(original.output());
  }
}
