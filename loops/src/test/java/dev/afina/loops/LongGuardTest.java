package dev.afina.loops;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** gcc guesses that code behind many tests is cold, and would then not vectorize it. */
class LongGuardTest {
  @TempDir Path folder;

  private static String each(String pattern, String separator) {
    return IntStream.range(0, 14)
        .mapToObj(number -> pattern.replace("#", Integer.toString(number)))
        .collect(joining(separator));
  }

  private static void assertVectorized(Specimen tuned) throws Exception {
    long line = 1 + tuned.text().lines().takeWhile(text -> !text.contains("ivdep")).count();

    assertThat(tuned.compilerRemarks("-O3", "-fopt-info-vec"))
        .as(tuned.text())
        .containsPattern(
            ":(%d|%d|%d):\\d+: optimized: loop vectorized".formatted(line + 1, line + 2, line + 3));
  }

  @Test
  void inFortran() throws Exception {
    String text =
        """
        subroutine shift(n, x, y, %s)
          integer :: n, i, %s
          real(8) :: x(*), y(*)
          do i = 1, n ! first last
            y(i) = %s
          end do
        end subroutine
        """
            .formatted(each("k#", ", "), each("k#", ", "), each("x(i + k#)", " + &\n"));

    assertVectorized(new Specimen(folder, "shift.f90", text).inSerialLanes());
  }

  @Test
  void inC() throws Exception {
    String text =
        """
        void shift(int n, double *y, %s) {
          for (int i = 0; i < n; i++) // first last
            y[i] = %s;
        }
        """
            .formatted(each("double *x#, int k#", ", "), each("x#[i + k#]", " + "));

    assertVectorized(new Specimen(folder, "shift.c", text).inSerialLanes());
  }
}
